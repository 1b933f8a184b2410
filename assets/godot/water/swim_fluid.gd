@tool
class_name SwimFluid
extends Node3D
## What a [SwimWater] and a [SwimVolume] have in common. One that is disabled holds no water.

const GROUP := &"swim_fluids"

## Where two meet, the higher wins. Any [SwimWater] wins over any [SwimVolume].
@export var priority := 0.0
@export_range(0.5, 2.0, 0.001, "or_greater", "or_less", "suffix:kg/L") var density := 1.0
## Multiplies the swimmer's Friction.
@export_range(0.0, 5.0, 0.001, "or_greater") var friction := 1.0
## A push on what is in it, in its own axes, in newtons for each submerged cubic metre.
@export var stream := Vector3.ZERO
@export var color := Color(0.03, 0.36, 0.47)
@export_range(0.1, 60.0, 0.1, "or_greater", "suffix:m") var visibility := 18.0
## Turn this off to draw it yourself.
@export var is_drawn := true


func _notification(what: int) -> void:
	if what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_ENABLED]:
		if process_mode != PROCESS_MODE_DISABLED:
			add_to_group(GROUP)
	elif what == NOTIFICATION_DISABLED:
		remove_from_group(GROUP)


## Where the vertical line through the point crosses it, or null. Waves are averaged over the
## smoothing, which is the radius of what floats there.
func cross(_point: Vector3, _smoothing := 0.0) -> SwimSample:
	return null


func stream_at(_point: Vector3) -> Vector3:
	return global_basis * stream


func _between(bottom: float, height: float) -> SwimSample:
	var sample := SwimSample.new()
	sample.fluid = self
	sample.bottom = bottom
	sample.height = height
	sample.density = density
	sample.friction = friction
	sample.color = color
	sample.visibility = visibility
	return sample
