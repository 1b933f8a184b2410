@tool
class_name SwimCameraMemory
extends RefCounted
## What the camera carries from one step to the next.
# It is generated from kernel/camera/memory.rs in swimlab's source.

## How much of Follow Delay has passed.
var left_alone := 0.0
## How much longer a flyer who is upside down counts as looping.
var loop_time := 0.0
## How far it has yet to settle. Left out, it starts settled.
var rig := SwimCameraArm.new()
var has_rig := false
## Where it was in its last step. Left out, it starts in its place.
var travel := SwimCameraTravel.new()
var has_travel := false
