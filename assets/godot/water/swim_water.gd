@tool
class_name SwimWater
extends SwimFluid
## An ocean, a lake or a pool, with its waves and its current. It can be moved, but not turned.

## The height of the still surface over this node.
@export var level := 0.0
@export var depth := 100.0
## Its corners, as X and Z from this node. With none, it is everywhere.
@export var outline := PackedVector2Array()
## Along X and Z, in metres a second.
@export var current := Vector2.ZERO
@export var waves: Array[SwimWave] = []
## Waves shrink to nothing in water shallower than this.
@export var shore_fade := 2.0
## The physics layers of the floor that makes water shallow.
@export_flags_3d_physics var floor_mask := 1
## Sets how fast waves travel.
@export var gravity := 9.81
## The waves' clock. Set it from a server's to keep players in step.
@export var time := 0.0
@export var is_running := true

var sea := SwimSea.new()


func _ready() -> void:
	# The character meets the water as it is at the end of each tick.
	process_physics_priority = -1
	sea.set_time(waves, gravity, time)
	if is_drawn:
		add_child(SwimSurface.new())


func _physics_process(delta: float) -> void:
	if is_running and not Engine.is_editor_hint():
		time = fposmod(time + delta, SwimGerstnerWave.CLOCK_PERIOD)
	sea.set_time(waves, gravity, time)


func cross(point: Vector3) -> SwimSample:
	var local := point - global_position
	if (
		not outline.is_empty()
		and not Geometry2D.is_point_in_polygon(Vector2(local.x, local.z), outline)
	):
		return null
	var still := global_position.y + level
	var sample := _between(still - depth, still)
	sample.flow = Vector3(current.x, 0.0, current.y)
	sample.velocity = sample.flow
	if waves.is_empty():
		return sample
	var share := wave_share(Vector3(point.x, still, point.z))
	var place := SwimMath.horizontal(point)
	var swell := sea.swell_at(place)
	sample.wave_height = swell.height * share
	sample.height += sample.wave_height
	sample.normal = Vector3(-swell.slope.x * share, 1.0, -swell.slope.y * share).normalized()
	if is_running:
		sample.velocity += sea.velocity_at(place, maxf(sample.height - point.y, 0.0)) * share
	return sample


## How much of the waves is left at this point of the still surface, from 0 to 1.
func wave_share(surface: Vector3) -> float:
	if shore_fade <= 0.0:
		return 1.0
	var query := PhysicsRayQueryParameters3D.create(
		surface, surface + Vector3.DOWN * shore_fade, floor_mask
	)
	query.hit_from_inside = true
	var hit := get_world_3d().direct_space_state.intersect_ray(query)
	# What swims or floats here is no floor.
	while hit.get("collider") is CharacterBody3D or hit.get("collider") is RigidBody3D:
		query.exclude += [hit.rid]
		hit = get_world_3d().direct_space_state.intersect_ray(query)
	return smoothstep(
		0.0, shore_fade, depth if hit.is_empty() else minf(depth, surface.y - hit.position.y)
	)
