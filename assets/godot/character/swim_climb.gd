class_name SwimClimb
extends SwimPart
## Climbing a [SwimLadder].

## The cosine of the widest angle at which input counts as toward a ladder, or away from it.
const TOWARD := 0.5
## A climber moves sideways at this share of its speed.
const SIDESTEP := 0.4
## A ladder is on a wall that is within this many metres behind it.
const WALL_GAP := 0.4

## The level direction into the ladder that it holds, or zero.
var grip := Vector2.ZERO

## It has let go, and takes no hold again until it stops pushing toward the ladder.
var _has_let_go := false


## Takes hold of a ladder that the character pushes toward, and lets go of one that it has left.
func update_grip() -> void:
	var ladder := _touched(0.0)
	if ladder == null:
		grip = Vector2.ZERO
		_has_let_go = false
		return
	var feet := character.global_position
	var toward := grip if grip != Vector2.ZERO else ladder.direction_from(feet)
	var push := _push(character.tick.horizontal_wish().normalized(), _lean(ladder, toward))
	var is_on_ground := character.mover.is_on_ground
	var is_afloat := character.reading.immersion >= character.rules.swim.float_line()
	var is_supported := is_on_ground or (is_afloat and not character.settings.climb.under_water)
	var top := ladder.pose().origin.y + ladder.half_extents().y
	var has_arrived := is_on_ground and feet.y + character.settings.step_height >= top
	_has_let_go = _has_let_go and push > TOWARD
	if (push < -TOWARD and is_supported) or (character.is_side_on() and has_arrived):
		grip = Vector2.ZERO
	elif push > TOWARD and not _has_let_go and not has_arrived and _has_headroom():
		grip = toward


## Pushing toward the ladder climbs, pulling back descends, and Jump or Crouch lets go.
func step(delta: float) -> void:
	var tick := character.tick
	var walk := character.settings.walk
	if (
		tick.pressed.jump
		or tick.held.crouch
		or character.reading.stream().length() > walk.acceleration
	):
		var kick := walk.jump_speed if tick.pressed.jump else 0.0
		character.velocity = SwimMath.at_height(-grip * 0.6, 0.6) * kick
		grip = Vector2.ZERO
		_has_let_go = true
		character.land.fly(delta)
		return
	character.facing = SwimMath.turn_toward(character.facing, grip, walk.turn_rate * delta)
	var wish := tick.horizontal_wish()
	var speed := character.settings.climb.max_speed * character.settings.speed_scale
	speed *= character.speed_scale
	var ladder := _touched(0.0)
	var lean := grip if ladder == null else _lean(ladder, grip)
	var push := _push(wish, lean)
	var sideways := grip.orthogonal() * (SIDESTEP * wish.dot(grip.orthogonal()))
	if character.is_side_on():
		# Leaning on the wall takes a climber over its top. With no wall, it stops there.
		sideways = wish + lean * (SIDESTEP * maxf(push, 0.0))
		if lean == Vector2.ZERO and push > 0.0 and _touched(push * speed * delta + 1e-3) == null:
			push = 0.0
	character.velocity = SwimMath.at_height(sideways, push) * speed
	character.mover.travel(character.velocity * delta, SwimMover.CollisionMode.FREE)
	character.mover.find_ground(SwimMover.CollisionMode.FREE)


## The ladder that the capsule would touch this much higher up, or null.
func _touched(rise: float) -> SwimLadder:
	var center := character.center() + Vector3.UP * rise
	var mover := character.mover
	var half := character.axis * (mover.stature / 2.0 - mover.radius)
	for ladder: SwimLadder in character.get_tree().get_nodes_in_group(SwimLadder.GROUP):
		var reach := mover.radius + mover.touching()
		if ladder.can_process() and ladder.touches(center - half, center + half, reach):
			return ladder
	return null


## A diver in a low tunnel cannot stand up to climb, so it swims past.
func _has_headroom() -> bool:
	var center := character.center()
	var above := center + Vector3.UP * (character.mover.stature - character.mover.radius)
	return character.axis == Vector3.UP or character.mover.ray(center, above).is_empty()


## The direction in which pushing climbs. Side-on there is none unless the ladder is on a wall.
func _lean(ladder: SwimLadder, toward: Vector2) -> Vector2:
	if not character.is_side_on():
		return toward
	var half := ladder.half_extents()
	var behind := SwimMath.at_height(toward * (minf(half.x, half.z) + WALL_GAP), half.y)
	var is_on_wall := not character.mover.ray_down(ladder.pose().origin + behind, half.y).is_empty()
	return toward if absf(toward.x) > TOWARD and is_on_wall else Vector2.ZERO


## How much the player means to climb, from -1 for down to 1 for up.
func _push(wish: Vector2, lean: Vector2) -> float:
	if not character.is_side_on():
		return wish.dot(lean)
	return maxf(wish.dot(lean), 0.0) if character.tick.rise == 0.0 else character.tick.rise
