class_name SwimDash
extends SwimPart
## A burst of speed in the water, with its cooldown and its timed chain.

## How many dashes in a row have been timed well.
var links := 0

var _age := INF
var _time_left := 0.0


func reset() -> void:
	_age = INF
	_time_left = 0.0


## How much of the cooldown has passed, from 0 to 1.
func charge() -> float:
	var cooldown := body.settings.dash.cooldown
	return _age / cooldown if _age < cooldown - SwimMath.HAIR else 1.0


func is_under_way() -> bool:
	return _time_left > SwimMath.HAIR


func speed() -> float:
	return body.settings.dash.speed * (1.0 + body.settings.dash.chain_bonus * links)


func begin(delta: float) -> void:
	var settings := body.settings.dash
	if not body.pressed.dash or not settings.enabled or body.breath.is_gasping or charge() < 1.0:
		return
	if not body.stamina.pay(settings.cost, delta):
		return
	var is_in_window := _age <= settings.cooldown + settings.chain_window + SwimMath.HAIR
	links = (
		mini(links + 1, settings.chain_limit) if settings.chain_window > 0.0 and is_in_window else 0
	)
	_age = 0.0
	# Even the shortest gives its speed.
	_time_left = maxf(settings.duration, 2.0 * SwimMath.HAIR)
	body.dashed.emit(speed())


## Through the water. It takes the place of drag and thrust.
func velocity() -> Vector3:
	var way := body.swim.wished_velocity.normalized()
	if body.swim.is_afloat:
		way = SwimMath.along(body.reading.normal, way if way else SwimMath.toward(body.facing))
	elif not (way and body.swim.has_input()):
		way = SwimMath.toward(body.facing, body.pitch)
	return way.normalized() * speed()


## The cooldown runs in every state.
func age(delta: float) -> void:
	var goes_on := body.state == SwimCharacter.State.SWIM and not body.breath.is_gasping
	_age += delta
	_time_left = _time_left - delta if goes_on and body.settings.dash.enabled else 0.0
