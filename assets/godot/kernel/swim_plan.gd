@tool
class_name SwimPlan
extends RefCounted
## What the swimmer finds, wishes and does in one tick. Each phase fills in its part.
# It is generated from kernel/swim/plan.rs in swimlab's source.

var handling := SwimHandling.new()
## The character keeps to the plane of X and Y.
var is_side_on := false
## The top of the head is above the surface.
var is_head_out := false
## The height of the surface, and its normal.
var surface := 0.0
var normal := Vector3.ZERO
## How far the body is above its float line. A surface that is too steep has none.
var above_line := 0.0
var has_above_line := false
## The body is near enough to the float line for that to catch it, whether or not the swimmer means
## to dive.
var is_on_float_line := false
## The change in velocity that streams and the fluid's lift give in this tick.
var pushed := Vector3.ZERO
## The way that the player wants to go, no longer than 1.
var wish := Vector3.ZERO
## The wish for the surface, which ignores pitch.
var horizontal_wish := Vector2.ZERO
## The swimmer means to go down, away from the surface.
var dives := false
## The swimmer is on the float line and means to stay there.
var stays_up := false
## The swimmer has had no input for Idle Delay.
var is_idle := false
var top_speed := 0.0
var wished_velocity := Vector3.ZERO
## The velocity relative to the water. The last phases add the water's own velocity to it.
var velocity := Vector3.ZERO
## The velocity that the swimmer would have along the surface. It replaces [code]velocity[/code] if
## the float line holds.
var gliding := Vector3.ZERO
## Where the feet are before the engine moves the body.
var start := Vector3.ZERO
## How far the engine should move the body.
var displacement := Vector3.ZERO
## How far the engine should then move it up onto the float line, without changing its velocity.
var settling := 0.0
## The swimmer means to go nowhere sideways, so the engine should not let it slide on ground that
## can be stood on.
var grips_ground := false
## The displacement is the start of a breach.
var leaps := false


func has_input() -> bool:
	return wish.length_squared() > 1e-12


## How much of full input moves the swimmer. Pushing up against the float line moves it nowhere.
func effort() -> float:
	var length := horizontal_wish.length() if stays_up else wish.length()
	return minf(length, 1.0)


## How fast this velocity through the water closes on the surface.
func closing_speed(relative: Vector3) -> float:
	return relative.dot(normal) / normal.y


## The vector with this horizontal part that lies in the surface.
func along_surface(horizontal_part: Vector2) -> Vector3:
	# Subtracting from zero keeps -0 out of the trace.
	return SwimMath.at_height(horizontal_part,
			0.0 - SwimMath.horizontal(normal).dot(horizontal_part) / normal.y)
