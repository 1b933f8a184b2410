class_name SwimTurning
extends SwimPart
## How a swimmer's body turns, banks and pitches toward the wish.

var _speed := 0.0


func reset() -> void:
	_speed = 0.0
	body.bank = 0.0


func turn(delta: float) -> void:
	var swim := body.swim
	var rate: float = swim.handling("turn_rate")
	var left := 0.0
	if swim.level_wish.length() > SwimMath.VECTOR_HAIR:
		left = SwimMath.wrapped(SwimMath.heading_of(swim.level_wish) - body.facing)
	var change := swim.settings.turn_acceleration * delta
	var turned := clampf(left, -rate * delta, rate * delta)
	if change > 0.0:
		# The speed from which it can just come to rest on the wished heading.
		var ticks := floorf(sqrt(0.25 + 2.0 * absf(left) / (change * delta)) - 0.5)
		var wanted := minf(absf(left) / (delta * (ticks + 1.0)) + change * ticks / 2.0, rate)
		_speed = move_toward(_speed, wanted * signf(left), change)
		turned = _speed * delta
	body.facing = SwimMath.wrapped(body.facing + turned)
	body.bank = (
		swim.settings.bank * clampf(-turned / (rate * delta), -1.0, 1.0) if rate > 0.0 else 0.0
	)


## With no input it keeps its pitch, and at the surface it levels out.
func tilt(delta: float) -> void:
	var swim := body.swim
	var settings := swim.settings
	var wanted := SwimMath.pitch_of(swim.wish) if swim.has_input() else body.pitch
	if swim.is_ducking:
		wanted = minf(wanted, SwimConstants.DUCK_PITCH)
	elif swim.is_afloat:
		wanted = 0.0
	var most := settings.pitch_rate * delta if settings.pitch_rate > 0.0 else 180.0
	body.pitch = move_toward(
		body.pitch, clampf(wanted, -settings.pitch_limit, settings.pitch_limit), most
	)
	if swim.handling("steering") == "body":
		swim.wish = SwimMath.toward(body.facing, body.pitch) * swim.wish.length()
