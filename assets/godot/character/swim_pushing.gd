class_name SwimPushing
extends SwimPart
## Pushing rigid bodies and other characters, each by its mass.
##
## To Godot's physics a [CharacterBody3D] is immovable, so it would shove a ship and hold down a
## raft. The rigid bodies near it therefore ignore it between its ticks, and it pushes them itself.

## The search for bodies costs a fifth of a tick, and a tenth of a second brings none far.
const SEARCH_SECONDS := 0.1

var _near: Array[RigidBody3D] = []
var _around := SphereShape3D.new()
var _since_search := INF


## Makes the bodies near the character solid to it, for its own tick.
func begin_tick() -> void:
	for index in _near.size():
		if is_instance_valid(_near[index]):
			character.remove_collision_exception_with(_near[index])


func end_tick(delta: float) -> void:
	_since_search += delta
	if _since_search >= SEARCH_SECONDS:
		_since_search = 0.0
		_search()
	for index in _near.size():
		if is_instance_valid(_near[index]):
			character.add_collision_exception_with(_near[index])


## Gives what the character has hit its share of the impact. Returns the speed along
## [param normal] that the two then have.
func push(hit: KinematicCollision3D, normal: Vector3) -> float:
	var other := hit.get_collider()
	if other == character.riding.base:
		return 0.0
	var theirs: Vector3 = other.velocity if other is SwimCharacter else hit.get_collider_velocity()
	var closing := (theirs - character.velocity).dot(normal)
	var mass := character.settings.mass
	var other_mass := INF
	if other is SwimCharacter:
		other_mass = other.settings.mass
	elif other is RigidBody3D and not other.freeze:
		other_mass = _mass_at(other, hit.get_position(), normal)
	if closing <= 0.0 or is_inf(other_mass):
		return theirs.dot(normal)
	var impulse := -normal * closing / (1.0 / mass + 1.0 / other_mass)
	var buoyancy := SwimBuoyancy.of(other)
	if other is SwimCharacter:
		other.push(impulse)
	elif buoyancy != null:
		buoyancy.push(impulse, hit.get_position())
	else:
		other.apply_impulse(impulse, hit.get_position() - other.global_position)
	return (theirs + impulse / other_mass).dot(normal)


func _search() -> void:
	_around.radius = character.settings.height / 2.0 + 1.5
	var query := SwimMover.query_with(_around)
	query.transform.origin = character.center()
	query.collision_mask = character.collision_mask
	# An exception that the game has made stays.
	var excepted := character.get_collision_exceptions()
	_near.clear()
	for hit in character.get_world_3d().direct_space_state.intersect_shape(query, 64):
		var body := hit.collider as RigidBody3D
		if body != null and body not in _near and body not in excepted:
			_near.append(body)


## The mass that [param body] shows to a push at [param point], with the water that it drags along.
func _mass_at(body: RigidBody3D, point: Vector3, normal: Vector3) -> float:
	var state := PhysicsServer3D.body_get_direct_state(body.get_rid())
	var lever := (point - state.transform * state.center_of_mass_local).cross(normal)
	var own := 1.0 / (state.inverse_mass + lever.dot(state.inverse_inertia_tensor * lever))
	var buoyancy := SwimBuoyancy.of(body)
	return own if buoyancy == null else own * buoyancy.moving_mass() / body.mass
