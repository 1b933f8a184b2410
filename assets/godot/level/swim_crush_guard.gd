class_name SwimCrushGuard
extends RefCounted
## Clears the way for a solid's next move, and keeps it from crushing anything against the level.

## A move this long in one tick is a teleport, which nothing blocks.
const TELEPORT := 2.0
## A body keeps this much room, in metres, so that it can still slide out.
const MARGIN := 0.01

## Whether what last blocked a move was a character who is trying to move.
var is_resisted := false

var _solid: PhysicsBody3D
var _around := BoxShape3D.new()
var _center := Vector3.ZERO


func _init(solid: PhysicsBody3D) -> void:
	_solid = solid
	var bounds := AABB()
	for id in solid.get_shape_owners():
		if solid.shape_owner_get_shape_count(id) > 0:
			var box := solid.shape_owner_get_shape(id, 0).get_debug_mesh().get_aabb()
			bounds = bounds.merge(solid.shape_owner_get_transform(id) * box)
	_center = bounds.get_center()
	_around.size = bounds.grow(0.1).size


## Pushes the characters aside for a move to [param pose] in the world. Returns false if a character
## or a body has no room to give way.
func make_way(pose: Transform3D, delta: float) -> bool:
	if pose.origin.distance_to(_solid.global_position) > TELEPORT:
		return true
	var query := SwimMover.query_with(_around)
	query.transform = pose.translated_local(_center)
	var carried := pose * _solid.global_transform.affine_inverse()
	var pushes: Dictionary[SwimCharacter, Vector3] = {}
	for hit in _solid.get_world_3d().direct_space_state.intersect_shape(query):
		var body := hit.collider as PhysicsBody3D
		var push := (
			_push_on(body, carried)
			if body is CharacterBody3D or body is RigidBody3D
			else Vector3.ZERO
		)
		if push != Vector3.ZERO and _is_backed(body, push.normalized(), push.length() + MARGIN):
			is_resisted = body is SwimCharacter and _is_moving(body.input)
			return false
		if push != Vector3.ZERO and body is SwimCharacter and body.riding.base != _solid:
			pushes[body as SwimCharacter] = body.allowed_motion(push)
	for character in pushes:
		var way := pushes[character].normalized()
		character.move_and_collide(pushes[character])
		var speed := pushes[character].length() / delta
		character.velocity += way * maxf(speed - character.velocity.dot(way), 0.0)
	return true


func _is_moving(input: SwimInput) -> bool:
	var is_steered := input.move != Vector2.ZERO or input.roll != 0.0 or input.stroke
	return is_steered or input.jump or input.crouch or input.dash


## How far [param body] must give way if the solid is [param carried] so.
func _push_on(body: PhysicsBody3D, carried: Transform3D) -> Vector3:
	var place := body.global_transform
	var middle: Vector3 = body.center() if body is SwimCharacter else place.origin
	var shift := carried * middle - middle
	var met := KinematicCollision3D.new()
	if body.test_move(place, -shift - shift.normalized() * MARGIN, met, 0.001, true, 4):
		for index in met.get_collision_count():
			var normal := met.get_normal(index)
			var closing := normal.dot(carried * met.get_position(index) - met.get_position(index))
			if met.get_collider(index) == _solid and closing > SwimMath.VECTOR_EPSILON:
				return normal * maxf(closing + met.get_travel().dot(normal), 0.0)
	return Vector3.ZERO


## Whether another solid keeps [param body] from giving way along [param normal].
func _is_backed(body: PhysicsBody3D, normal: Vector3, distance: float) -> bool:
	var met := KinematicCollision3D.new()
	if body.test_move(body.global_transform, normal * distance, met, 0.001, true, 4):
		for index in met.get_collision_count():
			var is_fixed := met.get_collider(index) is StaticBody3D
			if is_fixed and met.get_normal(index).dot(normal) < -0.7:
				return true
	return false
