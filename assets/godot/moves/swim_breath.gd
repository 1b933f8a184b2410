class_name SwimBreath
extends SwimPart
## The meter that staying under water uses up.

## From 0 to 1.
var left := 1.0
## It has run out, and the body is rising whatever the player does.
var is_gasping := false


func reset() -> void:
	left = 1.0
	is_gasping = false


func has_drowned() -> bool:
	return left == 0.0 and body.settings.breath.when_empty == "respawn"


## There the player can still steer a forced rise, to get out.
func is_under_roof() -> bool:
	var above := body.global_position + Vector3.UP * SwimConstants.ROOF_REACH * body.size()
	return not body.mover.has_room(above, body.mover.stature)


func draw(delta: float) -> void:
	var settings := body.settings.breath
	if not settings.enabled:
		reset()
		return
	var sample: SwimSample = body.water_query.call(body.eye())
	var is_under := sample != null and body.eye().y <= sample.height
	var next := left + delta / (-settings.seconds if is_under else settings.refill_seconds)
	if next < SwimMath.HAIR and left > 0.0:
		body.out_of_breath.emit()
	left = 0.0 if next < SwimMath.HAIR else minf(next, 1.0)
	var is_up := (
		body.swim.is_afloat or body.state != SwimCharacter.State.SWIM or next > SwimConstants.GULP
	)
	is_gasping = settings.when_empty == "rise" and (left == 0.0 or is_gasping)
	is_gasping = is_gasping and (is_under or not is_up)
