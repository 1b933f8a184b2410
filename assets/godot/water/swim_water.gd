@tool
class_name SwimWater
extends SwimFluid
## An ocean, a lake or a pool, with its waves and its current. It can be moved, but not turned.

## The height of the still surface over this node.
@export var level := 0.0
@export var depth := 100.0
## Its corners, as X and Z from this node. With none, it is everywhere.
@export var outline := PackedVector2Array()
## Within this distance of its outline, it blends into any water of lower priority there.
@export var blend_band := 0.0
## Along X and Z, in metres a second.
@export var current := Vector2.ZERO
@export var waves: Array[SwimWave] = []
## Waves shrink to nothing in water shallower than this.
@export var shore_fade := 2.0
## The physics layers of the floor that makes water shallow.
@export_flags_3d_physics var floor_mask := 1
## How the waves turn, grow and break over the sea floor, as swimlab has baked it.
@export var surf: SwimSurf
## Its waves fade around the mouths of rivers.
@export var is_ocean := false
## It counts as water only inside a [SwimVolume] that marks it.
@export var marked_only := false
## It holds no water for this many more seconds.
@export var warm_up := 0.0
## Sets how fast waves travel.
@export var gravity := 9.81
## The waves' clock. Set it from a server's to keep players in step.
@export var time := 0.0
@export var is_running := true

var sea := SwimSea.new()


func _ready() -> void:
	if not Engine.is_editor_hint():
		# The character meets the water as it is at the end of each tick.
		process_physics_priority = -1
	sea.set_time(waves, gravity, time)
	if is_drawn:
		add_child(SwimSurface.new())


func _physics_process(delta: float) -> void:
	if not Engine.is_editor_hint():
		warm_up = maxf(warm_up - delta, 0.0)
		time = fposmod(time + (delta if is_running else 0.0), SwimGerstnerWave.CLOCK_PERIOD)
	sea.set_time(waves, gravity, time)


func cross(point: Vector3, smoothing := 0.0) -> SwimSample:
	var sample := _still_at(point) if warm_up <= SwimMath.EPSILON else null
	if sample == null:
		return null
	sample.flow += Vector3(current.x, 0.0, current.y)
	sample.velocity = sample.flow
	sample.normal = sample.still_normal
	if waves.is_empty():
		return sample
	var share := sample.wave_share * wave_share(Vector3(point.x, sample.height, point.z))
	var swell := sea.swell_at(Vector2(point.x, point.z), smoothing, surf, sample.height)
	sample.wave_height = swell.height * share
	sample.height += sample.wave_height
	var still := sample.still_normal / sample.still_normal.y
	sample.normal = (still - Vector3(swell.slope.x, 0.0, swell.slope.y) * share).normalized()
	if is_running:
		sample.velocity += sea.velocity(maxf(sample.height - point.y, 0.0)) * share
	return sample


## How much of the waves is left at this point of the still surface, from 0 to 1.
func wave_share(surface: Vector3) -> float:
	var share := 1.0
	if is_ocean:
		for river: SwimRiver in get_tree().get_nodes_in_group(SwimRiver.RIVERS):
			share *= river.share_near_mouth(surface)
	if shore_fade <= 0.0:
		return share
	var query := PhysicsRayQueryParameters3D.create(
		surface, surface + Vector3.DOWN * shore_fade, floor_mask
	)
	query.hit_from_inside = true
	var hit := get_world_3d().direct_space_state.intersect_ray(query)
	# What swims, floats or moves here is no floor.
	while _can_move(hit.get("collider")):
		query.exclude += [hit.rid]
		hit = get_world_3d().direct_space_state.intersect_ray(query)
	var below: float = depth if hit.is_empty() else minf(depth, surface.y - hit.position.y)
	return share * smoothstep(0.0, shore_fade, below)


## The water without its waves and its [member current], or null where there is none.
func _still_at(point: Vector3) -> SwimSample:
	var origin := global_position
	var place := Vector2(point.x - origin.x, point.z - origin.z)
	if not outline.is_empty() and not Geometry2D.is_point_in_polygon(place, outline):
		return null
	var sample := _between(origin.y + level - depth, origin.y + level)
	if blend_band > 0.0:
		var nearest := INF
		for index in outline.size():
			var edge := Geometry2D.get_closest_point_to_segment(
				place, outline[index - 1], outline[index]
			)
			nearest = minf(nearest, edge.distance_to(place))
		sample.blend = smoothstep(0.0, blend_band, nearest)
	return sample


func _can_move(body: Object) -> bool:
	return body is CharacterBody3D or body is RigidBody3D or body is AnimatableBody3D
