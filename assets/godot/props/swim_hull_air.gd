@tool
class_name SwimHullAir
extends SwimVolume
## A box of air in an open boat, as a child of a [RigidBody3D] that has a [SwimBuoyancy]. It
## displaces water and is dry inside, until water comes over its rim.

## The water in it has risen or fallen by a step.
signal flooded

## It fills in this many steps.
const STEPS := 32.0
## The flow over each metre of the rim, in m³/s, where the water stands 1 m above it.
const WEIR := 1.7
## It empties in this time when it is lifted out and tipped.
const POURING_SECONDS := 2.0
const RIM: Array[Vector2] = [Vector2(1, 1), Vector2(-1, 1), Vector2(-1, -1), Vector2(1, -1)]

## The share of its height that water has filled.
@export_range(0.0, 1.0) var filled := 0.0:
	set(value):
		var has_stepped := floorf(value * STEPS) != floorf(filled * STEPS)
		filled = value
		if has_stepped:
			flooded.emit()

var _next_corner := 0


func _ready() -> void:
	is_dry = is_dry or not Engine.is_editor_hint()
	set_physics_process(not Engine.is_editor_hint())


## Looks at one corner of the rim in each tick, which stands for all four.
func _physics_process(delta: float) -> void:
	_next_corner = (_next_corner + 1) % RIM.size()
	var corner := to_global(SwimMath.at_height(RIM[_next_corner], 1.0) * size / 2.0)
	var water := SwimWaters.sample(corner, self, 0.0, true)
	var rate := 0.0
	if water != null and water.holds(corner.y):
		var inflow := WEIR * 2.0 * (size.x + size.z) * pow(water.height - corner.y, 1.5)
		rate = inflow / (size.x * size.y * size.z)
	elif global_basis.y.y < 0.5:
		rate = -1.0 / POURING_SECONDS
	filled = clampf(filled + rate * delta, 0.0, 1.0)


## The air that is left, in its own axes.
func air() -> AABB:
	var water := Vector3.UP * size.y * floorf(filled * STEPS) / STEPS
	return AABB(water - size / 2.0, size - water)


func cross(point: Vector3, smoothing := 0.0) -> SwimSample:
	var sample := super(point, smoothing)
	if sample != null and filled > 0.0:
		var offset := SwimVectors.level(point) - global_position
		_cut(sample, offset, -global_basis.y, -air().position.y)
	return sample if sample != null and sample.bottom < sample.height else null
