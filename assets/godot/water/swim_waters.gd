class_name SwimWaters
## Which of the scene's [SwimWater] and [SwimVolume] nodes answers for a point.

## Fluids closer together than this are one.
const TOUCHING := 1e-4


## The water at or under [param point] in the tree of [param asker], or null.
static func sample(point: Vector3, asker: Node) -> SwimSample:
	var best: SwimSample = null
	var best_rank := []
	var wet: Array[SwimSample] = []
	var dry: Array[SwimSample] = []
	var stream := Vector3.ZERO
	for fluid: SwimFluid in asker.get_tree().get_nodes_in_group(SwimFluid.GROUP):
		var crossing := fluid.cross(point)
		if crossing == null:
			continue
		if fluid is SwimVolume and fluid.is_dry:
			dry.append(crossing)
			continue
		wet.append(crossing)
		if crossing.bottom > point.y:
			continue
		var is_inside := point.y <= crossing.height
		if is_inside:
			stream += fluid.stream_at(point)
		var rank := [int(is_inside), 0, 0.0, crossing.height]
		if is_inside:
			rank = [1, int(fluid is SwimWater), fluid.priority, crossing.height]
		if best == null or rank > best_rank:
			best = crossing
			best_rank = rank
	if best != null:
		best.stream_force = stream
		_join_above(best, wet)
		_keep_out_of(best, dry, point.y)
	return best


## The surface of stacked fluids is that of the highest.
static func _join_above(found: SwimSample, others: Array[SwimSample]) -> void:
	others.sort_custom(func(a: SwimSample, b: SwimSample) -> bool: return a.bottom < b.bottom)
	for other in others:
		var rests_on_it := other.bottom > found.bottom and other.bottom <= found.height + TOUCHING
		if rests_on_it and other.height > found.height:
			found.height = other.height
			found.normal = other.normal


static func _keep_out_of(found: SwimSample, pockets: Array[SwimSample], height: float) -> void:
	for pocket in pockets:
		if height > pocket.height and pocket.height < found.height:
			found.bottom = maxf(found.bottom, pocket.height)
		elif pocket.bottom < found.height:
			found.height = pocket.bottom
			found.normal = Vector3.UP
