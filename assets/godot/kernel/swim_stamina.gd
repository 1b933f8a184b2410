@tool
class_name SwimStamina
extends RefCounted
## The meter that sprinting in water and dashing use up.
# It is generated from kernel/moves/stamina.rs in swimlab's source.

## The fraction of its stamina that is gone.
var used := 0.0
## How much longer until stamina refills.
var wait := 0.0
## Stamina ran out, and Sprint has been held since.
var is_winded := false
## The seconds of sprinting that the glide since the last sprint has been worth.
var owed := 0.0
## The fraction of the last sprint's extra speed that is left.
var glide := 0.0


## What is left, from 0 to 1.
func left() -> float:
	return 1.0 - used


## Takes [code]cost[/code] if there is that much, and returns whether there was.
func pay(settings: SwimStaminaSettings, cost: float, dt: float) -> bool:
	if not settings.enabled or cost <= 0.0:
		return true
	if left() + SwimMath.EPSILON < cost:
		return false
	_spend(settings, cost, dt)
	return true


## Returns whether a swimmer who holds Sprint gets it in this tick.
func pay_for_sprint(settings: SwimStaminaSettings, dt: float) -> bool:
	if not settings.enabled:
		return true
	if is_winded or left() == 0.0:
		is_winded = true
		return false
	_spend(settings, (dt + owed) / settings.seconds, dt)
	owed = 0.0
	glide = 1.0
	return true


## Counts a tick in which the swimmer still has [code]extra_speed[/code] left of the
## [code]sprint_gain[/code]. A sprint that follows before the refill pays for it, so that tapping
## Sprint gains no more than holding it.
func coast(extra_speed: float, sprint_gain: float, dt: float) -> void:
	if extra_speed <= 0.0 or sprint_gain <= 0.0:
		glide = 0.0
		return
	# A glide only fades, so speed that is gained later, such as from a jet, is not the sprint's.
	glide = minf(glide, extra_speed / sprint_gain)
	owed += glide * dt


func refill(settings: SwimStaminaSettings, tick: SwimTick) -> void:
	is_winded = is_winded and settings.enabled and tick.held.sprint
	if not settings.enabled:
		used = 0.0
		wait = 0.0
		owed = 0.0
		glide = 0.0
	elif wait <= SwimMath.EPSILON:
		used = maxf(used - tick.dt / settings.refill_seconds, 0.0)
		owed = 0.0
		glide = 0.0
	wait = clampf(wait - tick.dt, 0.0, settings.refill_delay)


func _spend(settings: SwimStaminaSettings, share: float, dt: float) -> void:
	used += share
	if used > 1.0 - SwimMath.EPSILON:
		used = 1.0
		is_winded = true
	# This tick is no part of the delay.
	wait = settings.refill_delay + dt
