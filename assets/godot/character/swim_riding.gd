class_name SwimRiding
extends SwimPart
## Riding a body that moves. What the character stands on or climbs onto is its base.

var base: PhysicsBody3D

## Where the base was at the end of the last tick.
var _base_pose := Transform3D.IDENTITY


static func can_be_base(body: Object) -> bool:
	return body is RigidBody3D or body is AnimatableBody3D


## Moves and turns the character as its base has moved since the last tick.
func follow_base() -> void:
	if not is_instance_valid(base) or not base.can_process():
		base = null
		return
	var carried := base.global_transform * _base_pose.affine_inverse()
	var mantle := character.memory.moves.mantle
	var point := mantle.climb.to if mantle.is_under_way() else character.global_position
	var shift := character.allowed_motion(carried * point - point)
	if shift.length() > SwimCrushGuard.TELEPORT:
		return
	character.global_position += shift
	if mantle.is_under_way():
		mantle.climb.from += shift
		mantle.climb.to += shift
	if not character.is_side_on():
		var turn := SwimMath.heading_of(SwimMath.horizontal(carried.basis.z))
		character.facing = SwimMath.wrap_degrees(character.facing + turn)


## Takes the body under the character as its base, and weighs it down.
func update_base() -> void:
	var mover := character.mover
	var mantle := character.memory.moves.mantle
	var under: Object = null
	if character.state == SwimCharacter.State.WALK:
		under = mover.ground_body
	elif mantle.is_under_way():
		var above := mantle.climb.to + Vector3.UP * mover.radius
		under = base if base != null else mover.ray_down(above, 3.0 * mover.radius).get("collider")
	base = under if can_be_base(under) else null
	if base == null:
		return
	_base_pose = base.global_transform
	if base is RigidBody3D and character.state == SwimCharacter.State.WALK:
		var buoyancy := SwimBuoyancy.of(base)
		var feet := character.global_position
		if buoyancy != null:
			buoyancy.carry(character.settings.mass, feet)
		else:
			var weight := character.settings.mass * character.tuning.world.gravity
			base.apply_force(Vector3.DOWN * weight, feet - base.global_position)


## A walker's velocity is over its ground, and any other is through the world.
func change_frame(from: SwimCharacter.State, to: SwimCharacter.State) -> void:
	var ground := character.allowed_motion(character.mover.ground_velocity)
	if to == SwimCharacter.State.WALK and from != SwimCharacter.State.NONE:
		character.velocity -= SwimVectors.level(ground)
	elif from == SwimCharacter.State.WALK:
		character.velocity += ground
