class_name SwimLeap
extends SwimPart
## Leaving the water: by a water jump, or by a breach on the speed of a rise.

## It cannot swim again until the leap has stopped rising.
var is_rising := false
var is_breaching := false
## For how long a press of Jump that came too deep still counts.
var buffer_left := 0.0


func reset() -> void:
	is_rising = false
	is_breaching = false
	buffer_left = 0.0


## Returns whether a water jump starts.
func jump_out(delta: float) -> bool:
	if body.state != SwimCharacter.State.SWIM or body.mantle.is_under_way or body.breath.is_gasping:
		return false
	var settings := body.settings.swim
	var deepest := (1.0 + settings.water_jump_depth) * body.settings.height
	var is_shallow := (
		body.reading.surface - body.global_position.y <= deepest + SwimMath.VECTOR_HAIR
	)
	if not (is_shallow and (body.pressed.jump or buffer_left > 0.0)):
		buffer_left = settings.jump_buffer if body.pressed.jump else buffer_left - delta
		return false
	is_rising = true
	buffer_left = 0.0
	body.velocity.y = settings.water_jump_speed
	body.mover.is_on_ground = false
	body.water_jumped.emit()
	return true


## Returns whether one starts, and so has taken the tick. The tick is split at the float line, so
## that the leap is as high at any tick rate.
func breach(delta: float) -> bool:
	var line := body.swim.line
	var relative := body.velocity - body.reading.middle.velocity
	if line.is_on or not line.is_breaching_speed(relative):
		return false
	var flight := delta + line.above / line.closing(relative)
	if flight <= 0.0:
		return false
	var fall := Vector3.DOWN * body.tuning.world.gravity * flight
	var rise := body.velocity * (delta - flight)
	body.velocity = body.velocity * body.settings.swim.breach_scale + fall
	body.mover.travel(rise + (body.velocity - fall / 2.0) * flight, SwimMover.Gait.FREE)
	body.mover.is_on_ground = false
	# A roof may have stopped it.
	if body.velocity.y > 0.0:
		is_rising = true
		is_breaching = true
		body.breached.emit()
	return true
