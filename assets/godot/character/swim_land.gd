class_name SwimLand
extends SwimPart
## Walking, wading and falling.


func walk(delta: float) -> void:
	var settings := body.settings.walk
	var mover := body.mover
	var stream := body.reading.stream()
	var own := SwimMath.level(body.velocity + stream * delta)
	own = own.move_toward(_wished_velocity(), settings.acceleration * delta)
	body.turn_toward(body.input.level_wish(), settings.turn_rate * delta)

	var jumps := body.pressed.jump and settings.jump_speed > 0.0
	if jumps or stream.y > body.tuning.world.gravity:
		var rise := settings.jump_speed if jumps else maxf(body.velocity.y, 0.0)
		body.velocity = own + mover.ground_velocity + Vector3.UP * rise
		_fly(delta)
		return
	body.velocity = own
	mover.travel((own + mover.ground_velocity) * delta, SwimMover.Gait.WALK)
	var descent := own.length() * delta * tan(deg_to_rad(settings.max_slope))
	mover.snap_down(maxf(maxf(body.settings.step_height, descent), 0.05 * body.size()))
	body.velocity = SwimMath.along(
		mover.ground_normal if mover.is_on_ground else Vector3.UP, body.velocity
	)


func fall(delta: float) -> void:
	var settings := body.settings
	var wish := body.input.level_wish()
	var before := SwimMath.level(body.velocity)
	body.turn_toward(wish, settings.walk.turn_rate * delta)
	var most := settings.walk.max_speed * settings.speed_scale * body.speed_scale * wish.length()
	var steered := before + wish * settings.fall.air_acceleration * delta
	body.velocity += steered.limit_length(maxf(most, before.length())) - before
	body.velocity += SwimMath.level(body.reading.stream()) * delta
	_fly(delta)


## One tick of an arc. Moving at the mean velocity gives the same arc at any tick rate.
func _fly(delta: float) -> void:
	var start := body.velocity
	var end := start + Vector3.DOWN * (body.tuning.world.gravity - body.reading.stream().y) * delta
	body.velocity = end
	var gait := SwimMover.Gait.FREE if end.y > 0.0 else SwimMover.Gait.LAND
	body.mover.travel((start + end) * delta / 2.0, gait)
	# Sliding up a slope or over an edge must not turn level speed into a higher jump.
	body.velocity.y = minf(body.velocity.y, maxf(end.y, 0.0))
	body.mover.find_ground(SwimMover.Gait.LAND)


func _wished_velocity() -> Vector3:
	var settings := body.settings.walk
	var immersion := body.reading.immersion
	var speed := settings.max_speed * body.settings.speed_scale * body.speed_scale
	speed *= lerpf(
		1.0, settings.wade_speed_scale, smoothstep(0.0, body.settings.swim.swim_depth, immersion)
	)
	if body.mover.is_crouching:
		speed *= settings.crouch_speed_scale
	elif body.input.sprint:
		speed *= settings.sprint_scale
	var current := SwimMath.level(body.reading.middle.flow) * settings.current_scale * immersion
	return body.input.level_wish() * speed + current
