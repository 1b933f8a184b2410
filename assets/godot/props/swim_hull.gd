class_name SwimHull
extends RefCounted
## The space that a body's collision shapes take up, as a few dozen boxes that water can cut. All
## is in the body's own axes.

## A lone shape is split into this many boxes along each side, and one of several into the second.
const CELLS_ALONE := 3
const CELLS_IN_COMPOUND := 2
## Each box is fitted to this many samples along each side.
const SAMPLES := 4

var volume := 0.0
var centroid := Vector3.ZERO
var bounds := AABB()
## Half the extents of the box that has the same second moments.
var spread := Vector3.ZERO
var drag_area := SwimDragArea.new()

var _centers := PackedVector3Array()
var _halves := PackedVector3Array()
var _volumes := PackedFloat32Array()
## The boxes after this many are air.
var _solid_count := 0
var _solid_bounds := AABB()
## A lone ball is cut exactly, since boxes would make it roll.
var _ball_radius := 0.0


## Measures [param body] during a physics tick. A [param true_volume] above 0 corrects the total.
func _init(body: RigidBody3D, true_volume: float) -> void:
	var owners := Array(body.get_shape_owners()).filter(
		func(id: int) -> bool:
			return not body.is_shape_owner_disabled(id) and body.shape_owner_get_shape_count(id) > 0
	)
	for id: int in owners:
		var shape := body.shape_owner_get_shape(id, 0)
		var pose := body.shape_owner_get_transform(id)
		var box := shape.get_debug_mesh().get_aabb()
		_solid_bounds = pose * box if id == owners[0] else _solid_bounds.merge(pose * box)
		drag_area.add(
			shape,
			box.size * pose.basis.get_scale().abs(),
			pose.basis.orthonormalized(),
			owners.size() == 1
		)
		if owners.size() == 1 and shape is SphereShape3D:
			var radius: float = shape.radius
			_ball_radius = radius * pow(absf(pose.basis.determinant()), 1.0 / 3.0)
			var half := Vector3.ONE * radius * sqrt(0.6)
			_add_cell(pose, Vector3.ZERO, half, 4.0 / 3.0 * PI * pow(radius, 3.0))
		elif owners.size() == 1 and shape is BoxShape3D:
			_add_box(pose, box.size, CELLS_ALONE)
		else:
			var cells := CELLS_ALONE if owners.size() == 1 else CELLS_IN_COMPOUND
			# The physics finds only a body that is on some layer.
			var layer := body.collision_layer
			body.collision_layer = maxi(layer, 1)
			_add_sampled(body, id, box, cells)
			body.collision_layer = layer
	_solid_count = _volumes.size()
	set_air([])
	if true_volume > 0.0 and volume > 0.0:
		for index in _solid_count:
			_volumes[index] *= true_volume / volume
		set_air([])


## Counts the air in these hollow parts, in place of any before.
func set_air(hollows: Array[SwimHullAir]) -> void:
	_centers.resize(_solid_count)
	_halves.resize(_solid_count)
	_volumes.resize(_solid_count)
	bounds = _solid_bounds
	for hollow in hollows:
		var air := hollow.air()
		if air.has_volume():
			_add_box(hollow.transform.translated_local(air.get_center()), air.size, CELLS_ALONE)
			bounds = bounds.merge(hollow.transform * air)
			_ball_radius = 0.0
	drag_area.limit_to(bounds.size)
	volume = 0.0
	centroid = Vector3.ZERO
	var squares := Vector3.ZERO
	for index in _volumes.size():
		var center := _centers[index]
		volume += _volumes[index]
		centroid += center * _volumes[index]
		squares += (3.0 * center * center + _halves[index] * _halves[index]) * _volumes[index]
	if volume > 0.0:
		centroid /= volume
		spread = _root(squares / volume - 3.0 * centroid * centroid)


## Adds to [param wet] the part that is under [param surface], times [param density].
func cut(surface: Plane, density: float, wet: SwimImmersion) -> void:
	var normal := surface.normal
	var reach := (bounds.size * normal.abs()).dot(Vector3.ONE) / 2.0
	var depth := -surface.distance_to(bounds.get_center())
	if depth >= reach:
		wet.add(volume, centroid * volume, density)
	elif depth > -reach and _ball_radius > 0.0:
		_cut_ball(normal, clampf(depth, -_ball_radius, _ball_radius), density, wet)
	elif depth > -reach:
		_cut_cells(surface, density, wet)


func _cut_ball(normal: Vector3, depth: float, density: float, wet: SwimImmersion) -> void:
	var draft := _ball_radius + depth
	var under := PI * draft * draft * (3.0 * _ball_radius - draft) / 3.0
	var area := PI * (_ball_radius * _ball_radius - depth * depth)
	wet.add(under, centroid * under - normal * (area * area / (4.0 * PI)), density)
	wet.area += area * density
	wet.rocking += Vector3.ONE * (area * area / (4.0 * PI) * density)


func _cut_cells(surface: Plane, density: float, wet: SwimImmersion) -> void:
	var normal := surface.normal
	var under := 0.0
	var moment := Vector3.ZERO
	var area := 0.0
	var rocking := Vector3.ZERO
	for index in _volumes.size():
		var center := _centers[index]
		var half := _halves[index]
		var reach := (half * normal).length()
		var share := 0.5 - 0.5 * surface.distance_to(center) / reach
		if share >= 1.0:
			under += _volumes[index]
			moment += center * _volumes[index]
		elif share > 0.0:
			var part := _volumes[index] * share
			under += part
			moment += (center - half * half * normal * ((1.0 - share) / reach)) * part
			var section := 0.5 * _volumes[index] / reach
			var arm := (center - centroid).cross(normal)
			area += section
			rocking += arm * arm * section
	wet.add(under, moment, density)
	wet.area += area * density
	wet.rocking += rocking * density


func _add_box(pose: Transform3D, size: Vector3, cells: int) -> void:
	var cell := size / cells
	for index in cells * cells * cells:
		var center := (_steps(index, cells) + Vector3.ONE / 2.0) * cell - size / 2.0
		_add_cell(pose, center, cell / 2.0, cell.x * cell.y * cell.z)


## Asks the physics which points of a lattice are in the shape, and in no earlier one.
func _add_sampled(body: RigidBody3D, owner_id: int, box: AABB, cells: int) -> void:
	var pose := body.shape_owner_get_transform(owner_id)
	var world_from_shape := body.global_transform * pose
	var own_index := body.shape_owner_get_shape_index(owner_id, 0)
	var space := body.get_world_3d().direct_space_state
	var query := PhysicsPointQueryParameters3D.new()
	var gap := box.size / (cells * SAMPLES)
	for cell in cells * cells * cells:
		var corner := box.position + (_steps(cell, cells) * SAMPLES + Vector3.ONE / 2.0) * gap
		var count := 0
		var sum := Vector3.ZERO
		var squares := Vector3.ZERO
		for sample in SAMPLES * SAMPLES * SAMPLES:
			var steps := _steps(sample, SAMPLES)
			query.position = world_from_shape * (corner + steps * gap)
			var first := own_index + 1
			for hit in space.intersect_point(query):
				first = mini(first, hit.shape) if hit.collider == body else first
			if first == own_index:
				count += 1
				sum += steps
				squares += steps * steps
		if count > 0:
			var mean := sum / count
			var half := _root(3.0 * (squares / count - mean * mean) + Vector3.ONE / 4.0) * gap
			_add_cell(pose, corner + mean * gap, half, count * gap.x * gap.y * gap.z)


## Adds a box that is given in the axes of [param pose].
func _add_cell(pose: Transform3D, center: Vector3, half: Vector3, cell_volume: float) -> void:
	var squares := Vector3.ZERO
	for axis in 3:
		squares += pose.basis[axis] * pose.basis[axis] * half[axis] * half[axis]
	_centers.append(pose * center)
	_halves.append(_root(squares))
	_volumes.append(cell_volume * absf(pose.basis.determinant()))


## The place of an [param index] in a cube of this [param side].
func _steps(index: int, side: int) -> Vector3:
	var layers := float(index) / side
	return Vector3(index % side, fmod(floorf(layers), side), floorf(layers / side))


func _root(squares: Vector3) -> Vector3:
	var least := squares.maxf(SwimMath.EPSILON)
	return Vector3(sqrt(least.x), sqrt(least.y), sqrt(least.z))
