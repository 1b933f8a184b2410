class_name SwimStamina
extends SwimPart
## The meter that sprinting in water and dashing use up.

## From 0 to 1.
var left := 1.0
## It has run out, and Sprint has not been let go since.
var is_winded := false

var _wait := 0.0


func reset() -> void:
	left = 1.0
	is_winded = false
	_wait = 0.0


## Takes [param cost] if there is that much, and returns whether there was.
func pay(cost: float, delta: float) -> bool:
	if not body.settings.stamina.enabled or cost <= 0.0:
		return true
	if left + SwimMath.HAIR < cost:
		return false
	_spend(cost, delta)
	return true


## Returns whether a swimmer who holds Sprint gets it in this tick.
func pay_for_sprint(delta: float) -> bool:
	if not body.settings.stamina.enabled:
		return true
	is_winded = is_winded or left == 0.0
	if is_winded:
		return false
	_spend(delta / body.settings.stamina.seconds, delta)
	return true


func refill(delta: float) -> void:
	var settings := body.settings.stamina
	is_winded = is_winded and body.input.sprint
	if not settings.enabled:
		reset()
	elif _wait <= SwimMath.HAIR:
		left = minf(left + delta / settings.refill_seconds, 1.0)
	_wait = clampf(_wait - delta, 0.0, settings.refill_delay)


func _spend(share: float, delta: float) -> void:
	left -= share
	if left < SwimMath.HAIR:
		left = 0.0
		is_winded = true
	# This tick is no part of the delay.
	_wait = body.settings.stamina.refill_delay + delta
