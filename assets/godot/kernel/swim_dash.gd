@tool
class_name SwimDash
extends RefCounted
## A burst of speed in the water, with its cooldown and its timed chain.
# It is generated from kernel/moves/dash.rs in swimlab's source.

## The event of a dash's start. It has the dash's speed.
const DASHED := "dash"
## A dash bends toward the wish at this many degrees a second, so that it never reverses in one
## tick.
const BEND_RATE := 360.0
## A body that glides ahead at less than this many heights a second is at rest.
const RESTING_SPEED := 0.4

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


## Returns whether a dash starts. The caller then aims it.
func begin(settings: SwimDashSettings, stamina: SwimStamina, stamina_settings: SwimStaminaSettings,
		tick: SwimTick, host: SwimHost) -> bool:
	if not tick.pressed.dash or not settings.enabled or charge(settings) < 1.0:
		return false
	if not stamina.pay(stamina_settings, settings.cost, tick.dt):
		return false
	var chained := mini(links() + 1, settings.chain_limit) if would_chain(settings) else 0
	# Even the shortest dash gives its speed.
	var time_left := maxf(settings.duration, 2.0 * SwimMath.EPSILON)
	var new_burst := SwimBurst.new()
	new_burst.age = 0.0
	new_burst.time_left = time_left
	new_burst.links = chained
	new_burst.direction = Vector3.ZERO
	last = new_burst
	has_last = true
	host.tell_speed(DASHED, _speed(settings))
	return true


## Points a new dash along the wish. With no input it follows a glide, and from rest it goes where
## the view steers.
func aim(settings: SwimDashSettings, plan: SwimPlan, body: SwimBody, pose: SwimBodyPose,
		tick: SwimTick) -> void:
	var is_faster := plan.velocity.length() > _speed(settings)
	if not has_last:
		return
	var burst := last
	var ahead := pose.forward(body.facing)
	var follows_body := plan.handling.steering == "body" or plan.handling.steering == "fly"
	if is_faster:
		# It adds no speed to such a swimmer, so it gives no free turn either.
		burst.direction = plan.velocity.normalized()
	elif plan.effort() > 1e-6:
		burst.direction = Vector3.ZERO
	elif follows_body or plan.velocity.dot(ahead) > RESTING_SPEED * body.height:
		burst.direction = ahead
	elif plan.handling.steering == "level":
		burst.direction = SwimMath.look_vector(Vector2(tick.look.x, 0.0))
	else:
		burst.direction = SwimMath.look_vector(tick.look)


## With no input, the body follows the dash.
func steer(plan: SwimPlan) -> void:
	if not has_last:
		return
	var burst := last
	if is_under_way() and not plan.has_input():
		plan.wish = burst.direction
		plan.horizontal_wish = SwimMath.horizontal(burst.direction)


## Bends the dash toward the wish, and keeps the swimmer at no less than the dash's speed.
func hold_speed(settings: SwimDashSettings, plan: SwimPlan, body: SwimBody, dt: float) -> void:
	if not is_under_way():
		return
	var driven := plan.gliding if plan.stays_up else plan.velocity
	var dash_speed := _speed(settings)
	if not has_last:
		return
	var burst := last
	# A file may hold any vector for the direction.
	burst.direction = burst.direction.normalized()
	# Only speed along the dash is kept. A wall in a current would otherwise add to it in every
	# tick.
	var held := maxf(dash_speed, driven.dot(burst.direction))
	var wished := plan.wished_velocity.normalized() if plan.has_input() else Vector3.ZERO
	if burst.direction == Vector3.ZERO:
		burst.direction = (
			SwimMath.look_vector(Vector2(body.facing, 0.0)) if wished == Vector3.ZERO else wished
		)
	elif wished != Vector3.ZERO and plan.wish != burst.direction:
		var toward := SwimPlane.waypoint(burst.direction, wished) if plan.is_side_on else wished
		burst.direction = SwimMath.rotate_toward(burst.direction, toward, BEND_RATE * dt)
	if plan.stays_up:
		var level := SwimVectors.unit_or(SwimMath.horizontal(burst.direction),
				SwimMath.heading_vector(body.facing))
		burst.direction = plan.along_surface(level).normalized()
	if plan.is_side_on:
		burst.direction = SwimPlane.fold(burst.direction)
	plan.velocity = burst.direction * held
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
