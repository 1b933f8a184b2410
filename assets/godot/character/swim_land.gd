class_name SwimLand
extends SwimPart
## Walking, wading and falling.

## Steering into a slope that is too steep to stand on may cancel this share of the pull down it.
const MAX_HOLD := 0.5
## A jump leaves rising ground with at least this share of its speed, or a run would overtake it.
const MIN_JUMP_SHARE := 0.5


func walk(delta: float) -> void:
	var settings := character.settings.walk
	var mover := character.mover
	var stream := character.reading.stream()
	var own := SwimVectors.level(character.velocity + stream * delta)
	own = own.move_toward(_wished_velocity(), settings.acceleration * delta)
	_turn_toward(_wish(), settings.turn_rate * delta)
	var climb_rate := maxf(SwimVectors.along(mover.ground_normal, own).y, 0.0)

	var jumps := character.tick.pressed.jump and settings.jump_speed > 0.0
	if jumps or stream.y > character.tuning.world.gravity:
		var lifted := own + Vector3.UP * maxf(character.velocity.y, 0.0)
		character.velocity = _take_off(own, climb_rate) if jumps else lifted
		fly(delta)
		return
	# A slope lifts a walker that runs into it, but the sides of a cleft are walls.
	character.velocity = own + Vector3.UP * (climb_rate if mover.is_in_cleft else 0.0)
	# A base has carried the character already, but a conveyor belt has not.
	var belt := Vector3.ZERO if character.riding.base != null else mover.ground_velocity
	var up := mover.ground_normal if character.velocity.y > 0.0 else Vector3.UP
	mover.travel((character.velocity + belt) * delta, SwimMover.CollisionMode.WALK, up)
	var descent := own.length() * delta * tan(deg_to_rad(settings.max_slope))
	mover.snap_down(maxf(maxf(character.settings.step_height, descent), 0.05 * character.size()))
	character.velocity = SwimVectors.along(
		mover.ground_normal if mover.is_on_ground else Vector3.UP, character.velocity
	)


func fall(delta: float) -> void:
	var settings := character.settings
	var wish := _wish()
	var before := SwimVectors.level(character.velocity)
	_turn_toward(wish, settings.walk.turn_rate * delta)
	var air_speed := SwimPhases.air_speed(
		character.memory, character.rules, settings.walk.max_speed
	)
	var most := air_speed * settings.speed_scale * character.speed_scale * wish.length()
	var steered := before + _limit_steering(wish * settings.fall.air_acceleration, delta) * delta
	character.velocity += steered.limit_length(maxf(most, before.length())) - before
	character.velocity += SwimVectors.level(character.reading.stream()) * delta
	fly(delta)


## One tick of an arc. Moving at the mean velocity gives the same arc at any tick rate.
func fly(delta: float) -> void:
	var start := character.velocity
	var end := (
		start
		+ Vector3.DOWN * (character.tuning.world.gravity - character.reading.stream().y) * delta
	)
	character.velocity = end
	var mode := SwimMover.CollisionMode.FREE if end.y > 0.0 else SwimMover.CollisionMode.LAND
	character.mover.travel((start + end) * delta / 2.0, mode)
	# Sliding up a slope or over an edge must not turn level speed into a higher jump.
	character.velocity.y = minf(character.velocity.y, maxf(end.y, 0.0))
	var mover := character.mover
	mover.find_ground(SwimMover.CollisionMode.LAND)
	if mover.is_on_ground and not mover.is_in_cleft:
		mover.is_on_ground = not _jumps_over_bump(character.velocity - mover.ground_velocity)


## Whether a jump is rising well clear of what it touches, since a rock must not end it.
func _jumps_over_bump(velocity: Vector3) -> bool:
	var seconds := velocity.y / (2.0 * character.tuning.world.gravity)
	var rise := velocity.y * seconds
	if velocity.y <= 0.0 or rise < character.mover.radius or not is_finite(rise):
		return false
	# A slope that goes on would reach this place, so ground not half as high is past a bump.
	var place := character.global_position + velocity * seconds
	var height := character.settings.height
	return character.mover.ray_down(place + Vector3.UP * height, height + rise / 2.0).is_empty()


## The velocity of a jump. Only a slope that goes on adds to it, and a bump slows the run.
func _take_off(velocity: Vector3, climb_rate: float) -> Vector3:
	var jump_speed := character.settings.walk.jump_speed
	var separation_speed := MIN_JUMP_SHARE * jump_speed
	if climb_rate + separation_speed <= jump_speed:
		return velocity + Vector3.UP * jump_speed
	var sustained := minf(_climb_rate_ahead(velocity + Vector3.UP * climb_rate), climb_rate)
	var rise := maxf(jump_speed, sustained + separation_speed)
	return velocity * (rise - separation_speed) / climb_rate + Vector3.UP * rise


## How fast the ground rises where [param velocity] would lead in half of a jump's time.
func _climb_rate_ahead(velocity: Vector3) -> float:
	var seconds := character.settings.walk.jump_speed / character.tuning.world.gravity
	var place := character.global_position + velocity * seconds
	if not place.is_finite():
		return 0.0
	var height := character.settings.height
	var top := character.mover.ray_down(place + Vector3.UP * height, 2.0 * height)
	if top.get("normal", Vector3.ZERO).y <= 0.0:
		return 0.0
	return SwimVectors.along(top.normal, velocity).y


## What is left of a level [param acceleration], so that it cannot hold a fall on a steep slope.
func _limit_steering(acceleration: Vector3, delta: float) -> Vector3:
	if acceleration == Vector3.ZERO:
		return acceleration
	var faces := character.mover.faces_below(delta)
	for face in faces:
		acceleration = _limit_against(face, acceleration)
	# The crease between two faces is less steep than either of them.
	for index in faces.size():
		for other in index:
			var normal := SwimMover.crease_normal(faces[index], faces[other])
			acceleration = _limit_against(normal, acceleration)
	return acceleration


func _limit_against(normal: Vector3, acceleration: Vector3) -> Vector3:
	if normal.y <= 0.0 or character.mover.is_walkable(normal):
		return acceleration
	var outward := SwimVectors.level(normal)
	var allowed := MAX_HOLD * character.tuning.world.gravity * outward.length() / normal.y
	outward = outward.normalized()
	return acceleration + outward * maxf(-acceleration.dot(outward) - allowed, 0.0)


func _wished_velocity() -> Vector3:
	var settings := character.settings.walk
	var immersion := character.reading.immersion
	var speed := settings.max_speed * character.settings.speed_scale * character.speed_scale
	speed *= lerpf(
		1.0,
		settings.wade_speed_scale,
		smoothstep(0.0, character.settings.swim.swim_depth, immersion)
	)
	# A body that has no room to stand up crawls.
	if character.memory.pose.crouching or character.axis.y < 0.5:
		speed *= settings.crouch_speed_scale
	elif character.input.sprint:
		speed *= settings.sprint_scale
	var current := (
		SwimVectors.level(character.reading.middle.flow) * settings.current_scale * immersion
	)
	return _wish() * speed + current


func _wish() -> Vector3:
	return SwimMath.at_height(character.tick.horizontal_wish(), 0.0)


func _turn_toward(wish: Vector3, max_degrees: float) -> void:
	character.facing = SwimMath.turn_toward(
		character.facing, SwimMath.horizontal(wish), max_degrees
	)
