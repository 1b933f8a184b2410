@tool
class_name SwimDash
extends RefCounted
## A burst of speed in the water, with its cooldown and its timed chain.
# It is generated from kernel/moves/dash.rs in swimlab's source.

## The event of a dash's start. It has the dash's speed.
const DASHED := "dash"

## The last dash, for as long as it matters.
var last := SwimBurst.new()
var has_last := false


func is_under_way() -> bool:
	if not has_last:
		return false
	var burst := last
	return burst.time_left > SwimMath.EPSILON


## How much of the cooldown has passed, from 0 to 1.
func charge(settings: SwimDashSettings) -> float:
	if not has_last:
		return 1.0
	var burst := last
	return (
		burst.age / settings.cooldown if burst.age < settings.cooldown - SwimMath.EPSILON else 1.0
	)


## Whether a dash now would add to the chain.
func would_chain(settings: SwimDashSettings) -> bool:
	if not has_last:
		return false
	var burst := last
	var is_in_window := burst.age <= settings.cooldown + settings.chain_window + SwimMath.EPSILON
	return settings.chain_window > 0.0 and is_in_window and charge(settings) >= 1.0


## How many dashes in a row have been timed well.
func links() -> int:
	if not has_last:
		return 0
	var burst := last
	return burst.links


func begin(settings: SwimDashSettings, stamina: SwimStamina, stamina_settings: SwimStaminaSettings,
		tick: SwimTick, host: SwimHost) -> void:
	if not tick.pressed.dash or not settings.enabled or charge(settings) < 1.0:
		return
	if not stamina.pay(stamina_settings, settings.cost, tick.dt):
		return
	var chained := mini(links() + 1, settings.chain_limit) if would_chain(settings) else 0
	# Even the shortest dash gives its speed.
	var new_burst := SwimBurst.new()
	new_burst.age = 0.0
	new_burst.time_left = maxf(settings.duration, 2.0 * SwimMath.EPSILON)
	new_burst.links = chained
	last = new_burst
	has_last = true
	host.tell_speed(DASHED, _speed(settings))


## Takes the place of drag and thrust while the dash lasts.
func hold_speed(settings: SwimDashSettings, plan: SwimPlan, body: SwimBody,
		pose: SwimBodyPose) -> void:
	if not is_under_way():
		return
	var direction := plan.wished_velocity.normalized()
	if plan.stays_up:
		var level := SwimVectors.unit_or(SwimMath.horizontal(plan.wished_velocity),
				SwimMath.heading_vector(body.facing))
		direction = plan.along_surface(level).normalized()
	elif not plan.has_input() or direction == Vector3.ZERO:
		direction = SwimMath.look_vector(Vector2(body.facing, pose.pitch))
	plan.velocity = direction * _speed(settings)
	plan.gliding = plan.velocity


## Runs the cooldown. A dash that cannot go on is cut short.
func advance(settings: SwimDashSettings, can_go_on: bool, dt: float) -> void:
	if not has_last:
		return
	var burst := last
	burst.age += dt
	burst.time_left = maxf(burst.time_left - dt, 0.0) if can_go_on else 0.0
	var is_over := (
		burst.time_left == 0.0 and burst.age > settings.cooldown + settings.chain_window
		+ SwimMath.EPSILON
	)
	if is_over or not settings.enabled:
		has_last = false


func _speed(settings: SwimDashSettings) -> float:
	return settings.speed * (1.0 + settings.chain_bonus * float(links()))
