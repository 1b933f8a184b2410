@tool
class_name SwimBodyPose
extends RefCounted
## How the body lies and turns.
# It is generated from kernel/body.rs in swimlab's source.

## Its capsule is lowered to crouch.
var crouching := false
## Its capsule is lowered to Swim Height.
var lying := false
## How far the body points up.
var pitch := 0.0
## How far the body leans to its right.
var bank := 0.0
## How fast its heading is rising, with Turn Acceleration.
var turn_speed := 0.0
