@tool
class_name SwimBodyPose
extends RefCounted
## How the body lies and turns.
# It is generated from kernel/body.rs in swimlab's source.

## Its capsule is lowered to crouch.
var crouching := false
## Its capsule is lowered to Swim Height.
var lying := false
## How much longer its capsule stays lowered, after a dive.
var dive_hold := 0.0
## How much taller its capsule still is than those two make it, since it changes height smoothly.
var extra_height := 0.0
## The direction of its capsule, from the feet to the head.
var axis := Vector3.UP
## How far its capsule is raised, to lie along the surface.
var lift := 0.0
## It lies in water that is too shallow to swim in, and has no room to stand up.
var is_stranded := false
## How much longer it crawls, after it has jammed while standing up.
var crawl_time := 0.0
## How much longer it keeps its axis, after it has wriggled out of a wedge.
var wriggle_time := 0.0
## What keeps its capsule from turning to and fro.
var turn_damper := SwimShakeDamper.new()
## What keeps its capsule from rising and sinking by turns.
var lift_damper := SwimShakeDamper.new()
## How far the body points up.
var pitch := 0.0
## How far a flyer has rolled to its right.
var roll := 0.0
## How far the body leans to its right.
var bank := 0.0
## How fast it is turning to its left, with Turn Acceleration. A flyer turns about its own axis.
var turn_speed := 0.0


## The way that a body with this [code]facing[/code] points.
func forward(facing: float) -> Vector3:
	return SwimMath.look_vector(Vector2(facing, pitch))


## The way that the back of a swimmer with this [code]facing[/code] points. It ignores the bank.
func up(facing: float) -> Vector3:
	var sine := sin(deg_to_rad(roll))
	var cosine := cos(deg_to_rad(roll))
	return (
		SwimMath.look_vector(Vector2(facing, pitch + 90.0)) * cosine
		+ SwimMath.right_of(facing) * sine
	)
