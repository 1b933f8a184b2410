class_name SwimWaters
## Which of the scene's [SwimWater] and [SwimVolume] nodes answers for a point.

## Fluids closer together than this are one.
const TOUCHING := 1e-4


## The water at or under [param point] in the tree of [param asker], or null. Waves are averaged
## over a radius of [param smoothing]. A boat asks [param through_hulls], to ignore its own air.
static func sample(
	point: Vector3, asker: Node, smoothing := 0.0, through_hulls := false
) -> SwimSample:
	var bodies: Array[SwimSample] = []
	var volumes: Array[SwimSample] = []
	var stream := Vector3.ZERO
	for fluid: SwimFluid in asker.get_tree().get_nodes_in_group(SwimFluid.GROUP):
		var crossing := fluid.cross(point, smoothing)
		if crossing == null or (through_hulls and fluid is SwimHullAir):
			continue
		if crossing.holds(point.y):
			stream += fluid.stream_at(point)
		if fluid is SwimWater:
			bodies.append(crossing)
		else:
			volumes.append(crossing)

	var found := _winning_body(bodies, volumes, point.y)
	if not volumes.is_empty():
		_cut_out_air(found, volumes, point.y)
		if found == null or point.y > found.height:
			found = _winning_volume(found, volumes, point.y)
	if found == null:
		return null
	if found.holds(point.y):
		found.stream_force = stream
	if bodies.size() + volumes.size() > 1:
		_join_above(found, bodies + volumes, point.y)
	return found


static func _winning_body(
	bodies: Array[SwimSample], volumes: Array[SwimSample], y: float
) -> SwimSample:
	var ranked: Array[SwimSample] = []
	var highest_bottom := -INF
	var has_main_river := false
	for body in bodies:
		if body.bottom <= y and (not body.fluid.marked_only or _is_marked(body, volumes, y)):
			ranked.append(body)
			highest_bottom = maxf(highest_bottom, body.bottom)
			has_main_river = has_main_river or (body.fluid is SwimRiver and not body.has_merged)
	if ranked.size() <= 1:
		return null if ranked.is_empty() else ranked[0]
	for index in range(ranked.size() - 1, -1, -1):
		var body := ranked[index]
		# Water that lies under another's bottom drops out, so that an aqueduct holds its own.
		if body.height - body.wave_height < highest_bottom or (has_main_river and body.has_merged):
			ranked.remove_at(index)
	ranked.sort_custom(func(a: SwimSample, b: SwimSample) -> bool: return _rank(a) > _rank(b))
	return null if ranked.is_empty() else _blended(ranked)


static func _rank(body: SwimSample) -> Array[float]:
	return [0.0 if body.fluid.marked_only else 1.0, body.fluid.priority, body.height]


static func _is_marked(ocean: SwimSample, volumes: Array[SwimSample], y: float) -> bool:
	for volume in volumes:
		if volume.fluid.marks == ocean.fluid and volume.holds(y):
			return true
	return false


## The first of the [param ranked] bodies, eased near its edge into those of lower priority.
static func _blended(ranked: Array[SwimSample]) -> SwimSample:
	var own := ranked[0]
	for index in ranked.size():
		if own.blend < 1.0 and ranked[index].fluid.priority < own.fluid.priority:
			var lower := _blended(ranked.slice(index))
			own.height = lerpf(lower.height, own.height, own.blend)
			own.wave_height = lerpf(lower.wave_height, own.wave_height, own.blend)
			own.bottom = lerpf(lower.bottom, own.bottom, own.blend)
			own.normal = lower.normal.lerp(own.normal, own.blend).normalized()
			own.flow = lower.flow.lerp(own.flow, own.blend)
			own.velocity = lower.velocity.lerp(own.velocity, own.blend)
			break
	return own


## A dry volume keeps out the [param body]. The air in a boat keeps out fluid volumes too.
static func _cut_out_air(body: SwimSample, volumes: Array[SwimSample], y: float) -> void:
	for pocket in volumes:
		if not pocket.fluid.is_dry:
			continue
		if body != null and y > pocket.height and pocket.height < body.height:
			body.bottom = maxf(body.bottom, pocket.height)
		elif body != null and y <= pocket.height and pocket.bottom < body.height:
			body.height = pocket.bottom
			body.normal = Vector3.UP
		if pocket.fluid is SwimHullAir:
			for volume in volumes:
				if volume.fluid.holds_fluid() and pocket.holds(volume.height):
					volume.height = maxf(pocket.bottom, volume.bottom)


## The volume that holds [param y], or else the highest water under it, which may be [param body].
static func _winning_volume(body: SwimSample, volumes: Array[SwimSample], y: float) -> SwimSample:
	var best := body
	var best_rank := [0, 0.0, -INF if body == null else body.height]
	for volume in volumes:
		if volume.bottom > y or not volume.fluid.holds_fluid():
			continue
		var rank := [0, 0.0, volume.height]
		if volume.holds(y):
			rank = [1, volume.fluid.priority, volume.height]
		if rank > best_rank:
			best = volume
			best_rank = rank
	return best


## The surface of stacked fluids is that of the highest.
static func _join_above(found: SwimSample, others: Array[SwimSample], y: float) -> void:
	others.sort_custom(func(a: SwimSample, b: SwimSample) -> bool: return a.bottom < b.bottom)
	for other in others:
		var can_join: bool = (
			other.bottom > y if other.fluid is SwimWater else other.fluid.holds_fluid()
		)
		if can_join and other.bottom <= found.height + TOUCHING and other.height > found.height:
			found.layer_top = minf(found.layer_top, found.height)
			found.height = other.height
			found.normal = other.normal
