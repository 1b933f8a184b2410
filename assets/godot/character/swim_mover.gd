class_name SwimMover
extends SwimPart
## The capsule: moving it against the world, and finding the ground under it.

## How it answers what it runs into. [code]FREE[/code] slides along everything, [code]SWIM[/code]
## also rises onto steps, [code]LAND[/code] also lands, and to [code]WALK[/code] walls are upright.
enum CollisionMode { FREE, SWIM, LAND, WALK }

const MAX_SLIDES := 5
const MAX_PUSHES := 8
## Moving off the ground faster than this is leaving it.
const LEAVING_SPEED := 0.1

var stature := 0.0
var radius := 0.0
var is_on_ground := false
## Whether steep faces hold it up between them.
var is_in_cleft := false
var ground_height := 0.0
var ground_normal := Vector3.UP
var ground_velocity := Vector3.ZERO
var ground_body: Object
## The last wall that it ran into in this tick. Its normal is zero if there was none.
var wall := SwimContact.new()

var _capsule := CapsuleShape3D.new()
var _collider: CollisionShape3D


static func query_with(shape: Shape3D) -> PhysicsShapeQueryParameters3D:
	# Physics on its own thread has yet to give a new shape its size. Asking for that waits for it.
	PhysicsServer3D.shape_get_data(shape.get_rid())
	var query := PhysicsShapeQueryParameters3D.new()
	query.shape = shape
	return query


## The normal of the slope along which two faces meet. It is up if they are parallel.
static func crease_normal(first: Vector3, second: Vector3) -> Vector3:
	var crease := first.cross(second).normalized()
	return (Vector3.UP - crease * crease.y).normalized()


func attach() -> void:
	_collider = character.collider
	if _collider == null:
		_collider = CollisionShape3D.new()
		character.add_child(_collider)
	_collider.shape = _capsule
	resize()


## Begins a tick, with the capsule as long and as turned as the character's pose makes it.
func resize() -> void:
	var pose := character.memory.pose
	var height := SwimPosture.stature(pose, character.rules)
	var wanted_radius := character.rules.capsule_radius()
	wall.normal = Vector3.ZERO
	if height != stature or wanted_radius != radius:
		stature = height
		radius = wanted_radius
		_capsule.radius = radius
		_capsule.height = stature
	var place := _placed(Vector3.UP * (stature / 2.0 + pose.lift), pose.axis)
	if place != _collider.transform:
		_collider.transform = place


## Ground this close counts as touched.
func touching() -> float:
	return 0.02 * character.size()


func is_walkable(normal: Vector3) -> bool:
	return normal.y >= cos(deg_to_rad(character.settings.walk.max_slope))


## Whether a capsule of this [param length] fits at [param center], but for a slight overlap.
func has_room(center: Vector3, axis: Vector3, length: float) -> bool:
	var shape := CapsuleShape3D.new()
	shape.radius = radius - minf(touching(), radius / 2.0)
	shape.height = length - 2.0 * (radius - shape.radius)
	var query := _query_at(shape, center, axis)
	return character.get_world_3d().direct_space_state.intersect_shape(query, 1).is_empty()


## The move that takes the capsule clear of everything, once it is at [param center] and along
## [param axis]. It is infinite if no move of up to half a radius does.
func way_out(center: Vector3, axis: Vector3) -> Vector3:
	var space := character.get_world_3d().direct_space_state
	var way := Vector3.ZERO
	for push in MAX_PUSHES:
		# The points come in pairs: on the capsule, and on what it overlaps.
		var points := space.collide_shape(_query_at(_capsule, center + way, axis))
		var deepest := Vector3.ZERO
		for index in range(0, points.size(), 2):
			if points[index].distance_to(points[index + 1]) > deepest.length():
				deepest = points[index + 1] - points[index]
		if deepest.length() <= character.safe_margin:
			return way if way.length() < radius / 2.0 else Vector3.INF
		way += deepest
	return Vector3.INF


func ray_down(from: Vector3, reach: float) -> Dictionary:
	return ray(from, from + Vector3.DOWN * reach)


## As [method PhysicsDirectSpaceState3D.intersect_ray]. From inside a solid, the normal is zero.
func ray(from: Vector3, to: Vector3) -> Dictionary:
	var query := PhysicsRayQueryParameters3D.create(
		from, to, character.collision_mask, [character.get_rid()]
	)
	query.hit_from_inside = true
	var space := character.get_world_3d().direct_space_state
	var hit := space.intersect_ray(query)
	# Another swimmer is no floor, roof or ledge.
	while hit.get("collider") is SwimCharacter:
		query.exclude += [hit.rid]
		hit = space.intersect_ray(query)
	return hit


## Moves by [param motion], and takes from the velocity what runs into anything.
## A walker moves in the plane whose normal is [param up].
func travel(motion: Vector3, mode: CollisionMode, up := Vector3.UP) -> void:
	var last_normal := Vector3.ZERO
	motion = character.allowed_motion(motion)
	for slide in MAX_SLIDES:
		var hit := character.move_and_collide(motion)
		if hit == null:
			return
		var normal := character.allowed_motion(hit.get_normal()).normalized()
		motion = hit.get_remainder()
		if mode >= CollisionMode.LAND and is_walkable(normal):
			motion.y = maxf(motion.y, SwimVectors.along(normal, motion).y)
			# Going downhill it keeps to the slope, or it would skip down like a stone.
			var following := minf(SwimVectors.along(normal, character.velocity).y, 0.0)
			character.velocity.y = maxf(character.velocity.y, following)
			continue
		var rise := _rise_onto_step(hit.get_position(), normal, _sole() + motion, mode)
		if rise > 0.0 and character.move_and_collide(Vector3.UP * rise) == null:
			motion.y = maxf(motion.y, 0.0)
			character.velocity.y = maxf(character.velocity.y, 0.0)
			continue
		if SwimVectors.level(normal).length() > 0.3 and not is_walkable(normal):
			wall.normal = normal
			wall.point = hit.get_position()
			normal = normal.slide(up).normalized() if mode == CollisionMode.WALK else normal
		motion -= normal * minf(motion.dot(normal), 0.0)
		var speed := character.pushing.push(hit, normal)
		character.velocity += normal * maxf(speed - character.velocity.dot(normal), 0.0)
		if motion.dot(last_normal) < -SwimMath.VECTOR_EPSILON:
			var crease := normal.cross(last_normal).normalized()
			motion = crease * motion.dot(crease)
			character.velocity = crease * character.velocity.dot(crease)
		last_normal = normal


## Notes the ground that the capsule rests on and is not leaving.
func find_ground(mode: CollisionMode) -> void:
	is_on_ground = _ground_within(touching(), mode) >= 0.0
	var velocity := character.velocity
	if character.state != SwimCharacter.State.WALK:
		velocity -= ground_velocity
	is_on_ground = (is_on_ground and velocity.dot(ground_normal) < LEAVING_SPEED * character.size())


## The normals of what the capsule is sliding on, which can have moved away since the last tick.
func faces_below(delta: float) -> Array[Vector3]:
	var faces: Array[Vector3] = []
	var hit := character.move_and_collide(
		Vector3.DOWN * stature, true, character.safe_margin, false, 4
	)
	for index in 0 if hit == null else hit.get_collision_count():
		var normal := hit.get_normal(index)
		var receding := maxf(-hit.get_collider_velocity(index).dot(normal), 0.0)
		if -hit.get_travel().y * normal.y <= touching() + receding * delta:
			faces.append(normal)
	return faces


## Lowers the feet onto ground within [param reach], so that walking follows slopes and stairs down.
func snap_down(reach: float) -> void:
	var drop := _ground_within(reach, CollisionMode.WALK)
	if drop > touching():
		var below := ray_down(_sole() + Vector3.UP * touching(), reach + radius)
		# Past the rim of a drop, it falls.
		drop = -1.0 if below.is_empty() else drop
	is_on_ground = drop >= 0.0
	if is_on_ground:
		character.global_position.y -= drop
	if is_on_ground and is_in_cleft:
		# It settles to the bottom, or steering would work it up one side.
		var side := character.move_and_collide(-ground_normal * touching())
		if side != null:
			character.move_and_collide(side.get_remainder().slide(side.get_normal()))


func _placed(center: Vector3, axis: Vector3) -> Transform3D:
	return Transform3D(Basis(Quaternion(Vector3.UP, axis.normalized())), center)


func _query_at(shape: Shape3D, center: Vector3, axis: Vector3) -> PhysicsShapeQueryParameters3D:
	var query := query_with(shape)
	query.transform = _placed(center, axis)
	query.collision_mask = character.collision_mask
	query.exclude = [character.get_rid()]
	return query


## The lowest point of the capsule, which is at the feet while it stands.
func _sole() -> Vector3:
	var down := character.axis * (-1.0 if character.axis.y >= 0.0 else 1.0)
	var center := character.global_position + _collider.position
	return center + down * (stature / 2.0 - radius) + Vector3.DOWN * radius


## How far down the ground is, or -1.
func _ground_within(reach: float, mode: CollisionMode) -> float:
	var hit := character.move_and_collide(
		Vector3.DOWN * reach, true, character.safe_margin, false, 4
	)
	if hit == null:
		return -1.0
	var drop := maxf(-hit.get_travel().y, 0.0)
	var together := Vector3.ZERO
	for index in hit.get_collision_count():
		var point := hit.get_position(index)
		var normal := hit.get_normal(index)
		together += normal
		if hit.get_collision_count() == 1 and not is_walkable(normal):
			together += _face_across(hit.get_travel(), normal)
		var top := _step_top(point, normal, mode)
		# Faces that are each too steep can hold it up between them.
		var is_cleft := together != normal and is_walkable(together.normalized())
		if is_walkable(normal) or is_cleft or (normal.y > 0.01 and not top.is_empty()):
			is_in_cleft = is_cleft and top.is_empty() and not is_walkable(normal)
			var slope := crease_normal(together - normal, normal) if is_in_cleft else normal
			ground_height = point.y
			ground_normal = top.get("normal", slope if is_walkable(slope) else Vector3.UP)
			ground_velocity = hit.get_collider_velocity(index)
			ground_body = hit.get_collider(index)
			return drop
	return -1.0


## The normal of what the capsule would slide straight into from a steep face, or zero. In a cleft,
## a cast that is a hair off centre meets only one side.
func _face_across(offset: Vector3, normal: Vector3) -> Vector3:
	var hit := KinematicCollision3D.new()
	var from := character.global_transform.translated(offset)
	var way := Vector3.DOWN.slide(normal).normalized() * touching()
	var is_met := character.test_move(from, way, hit, character.safe_margin)
	return hit.get_normal() if is_met and hit.get_normal().dot(way) < 0.0 else Vector3.ZERO


## The top behind the edge at [param point], if that is no more than a step up.
func _step_top(point: Vector3, normal: Vector3, mode: CollisionMode) -> Dictionary:
	var onward := -SwimVectors.level(normal).normalized()
	var base := _sole().y
	if mode == CollisionMode.WALK:
		base = maxf(base, ground_height)
	elif mode == CollisionMode.SWIM:
		# A swimmer's feet hang between two treads, where a walker's would be on the lower.
		var near := Vector3(point.x, base + radius, point.z) - onward * touching() / 2.0
		base = ray_down(near, radius).get("position", _sole()).y
	var highest := base + character.settings.step_height + touching() / 20.0
	var from := Vector3(point.x, highest, point.z) + onward * touching() / 2.0
	var reach := highest - point.y + touching()
	var top := ray_down(from, reach) if reach > 0.0 and normal.y > -0.01 else {}
	return top if not top.is_empty() and is_walkable(top.normal) else {}


## How far the feet must rise to rest on the edge at [param point] once they are at [param feet].
func _rise_onto_step(point: Vector3, normal: Vector3, feet: Vector3, mode: CollisionMode) -> float:
	var top := {} if mode == CollisionMode.FREE else _step_top(point, normal, mode)
	if top.is_empty():
		return 0.0
	var is_beach: bool = top.normal.dot(normal) > 0.999
	if (
		mode == CollisionMode.SWIM
		and (
			is_beach or character.swim.plan.horizontal_wish.dot(SwimMath.horizontal(normal)) >= 0.0
		)
	):
		return 0.0
	if (
		mode == CollisionMode.LAND
		and SwimVectors.level(character.velocity).dot(normal) > touching()
	):
		return 0.0
	var beside := SwimVectors.level(point - feet).length()
	# A capsule that lies down steps only with its lower end.
	if character.axis != Vector3.UP and beside > radius + touching():
		return 0.0
	var under_center := sqrt(maxf(radius * radius - beside * beside, 0.0))
	return top.position.y + under_center - radius - _sole().y + character.safe_margin
