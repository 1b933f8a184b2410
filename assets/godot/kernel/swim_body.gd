@tool
class_name SwimBody
extends RefCounted
## The character as the engine has it. The engine fills this in for each call, and takes back what
## has changed.
# It is generated from kernel/body.rs in swimlab's source.

## The default height. The lengths and speeds that no tunable sets are for a character this tall.
const USUAL_HEIGHT := 1.8
## This is far above any game's speeds. It bounds the work of a tick, whatever the tuning.
const MAX_SPEED := 1000.0
## A body that rests on a solid moves by less than this, in metres, which must not take its head in
## and out of the water.
const REST_JITTER := 1e-6

## Where its feet would be if it stood. A lying capsule has turned about its centre, and left them
## behind.
var feet := Vector3.ZERO
var velocity := Vector3.ZERO
## The body's heading.
var facing := 0.0
var state := "climb"
## Its height when it stands.
var height := 0.0
## The length of its capsule now.
var stature := 0.0
var radius := 0.0
## The direction of its capsule, from the feet to the head.
var axis := Vector3.ZERO
## How far its capsule is raised, to lie along the surface.
var lift := 0.0
## The eye's height, as a share of the stature.
var eye_height := 0.0
var water := SwimWaterReading.new()


## How many times the usual height it is.
func size() -> float:
	return height / USUAL_HEIGHT


## The centre of its capsule.
func center() -> Vector3:
	return feet + Vector3.UP * (stature / 2.0 + lift)


## From the centre of its capsule to the centre of the cap at its head.
func half_axis() -> Vector3:
	return axis * (stature / 2.0 - radius)


## How far its capsule reaches below its centre when it lies along [code]direction[/code].
func reach_below(direction: Vector3) -> float:
	return absf(direction.y) * (stature / 2.0 - radius) + radius


## How far the eye is from the centre, along the axis.
func eye_offset() -> float:
	return stature * (eye_height - 0.5)


func eye() -> Vector3:
	return center() + axis * eye_offset()


## Whether the surface is more than [code]level[/code] above the feet.
func is_covered_to(level: float) -> bool:
	if not water.has_surface:
		return false
	var surface := water.surface
	return surface > feet.y + level + REST_JITTER


func is_diving() -> bool:
	return state == "swim" and is_covered_to(stature)


## [code]wanted[/code], held to a speed that a tick can afford.
static func limit_velocity(wanted: Vector3) -> Vector3:
	return wanted.limit_length(MAX_SPEED) if wanted.is_finite() else Vector3.ZERO
