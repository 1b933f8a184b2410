@tool
class_name SwimTick
extends RefCounted
## The length of one tick, and what the player does in it.
# It is generated from kernel/tick.rs in swimlab's source.

## The tick's length, in seconds.
var dt := 0.0
var gravity := 0.0
## Multiplies the top speeds in this tick, for power-ups and the like.
var speed_scale := 0.0
## Right and forward, each from -1 to 1.
var movement := Vector2.ZERO
## The view's heading and pitch.
var look := Vector2.ZERO
## From -1 to 1. It rolls a flyer to its right.
var roll := 0.0
var held := SwimButtons.new()
## The buttons that have gone down in this tick.
var pressed := SwimButtons.new()
## A side-on character's stick, from -1 for down to 1 for up. [code]controls::interpret[/code] sets
## this and the next two.
var rise := 0.0
## A flyer's stick, which turns its head right and down.
var steer := Vector2.ZERO
## [code]look[/code] is the way that the body points, and not the player's view.
var ignores_view := false


## The movement in the world's [code](x, z)[/code], ignoring pitch and no longer than 1.
func horizontal_wish() -> Vector2:
	return wish_along(look.x)


## The same, for a view that has this [code]heading[/code].
func wish_along(heading: float) -> Vector2:
	var forward := SwimMath.heading_vector(heading)
	return (forward * movement.y + -forward.orthogonal() * movement.x).limit_length(1.0)
