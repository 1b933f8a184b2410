class_name SwimInput
extends RefCounted
## What the player holds in one tick.

## Right and forward, each from -1 to 1.
var move := Vector2.ZERO
## Of the view, in degrees. A heading of 0 is +Z, and 90 is +X.
var heading := 0.0
## Of the view, in degrees upward.
var pitch := 0.0
var jump := false
var crouch := false
var sprint := false
var dash := false


## The movement along the ground, no longer than 1.
func level_wish() -> Vector3:
	var forward := SwimMath.toward(heading) * move.y
	return (forward + SwimMath.toward(heading - 90.0) * move.x).limit_length()
