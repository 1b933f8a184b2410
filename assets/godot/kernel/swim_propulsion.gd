@tool
class_name SwimPropulsion
extends RefCounted
## Applies the water's drag and the stroke's thrust to the velocity.
# It is generated from kernel/swim/propulsion.rs in swimlab's source.


## A velocity through the water after a tick of drag, thrust and the speed limit.
static func propel(velocity: Vector3, plan: SwimPlan, body: SwimBody, settings: SwimSettings,
		dt: float) -> Vector3:
	var driven := _add_thrust(_drag(velocity, plan, body, settings, dt), plan, settings, dt)
	if settings.braking == 0.0 or not plan.has_input() or plan.wished_velocity.dot(velocity) >= 0.0:
		return driven
	# Pulling back stops the swimmer at least as soon as letting go, which has Braking to help it.
	var ahead := velocity.normalized()
	var let_go := _slow_down(velocity,
			(plan.handling.friction + settings.braking) * body.water.friction, settings, dt)
	return driven - ahead * maxf(driven.dot(ahead) - let_go.length(), 0.0)


static func _add_thrust(coasting: Vector3, plan: SwimPlan, settings: SwimSettings,
		dt: float) -> Vector3:
	var direction := plan.wished_velocity.normalized()
	var speed := plan.wished_velocity.length()
	var max_gain := plan.handling.acceleration * speed * dt
	# No limit takes away speed that the swimmer had before this thrust.
	if settings.thrust == "constant" and plan.has_input():
		return (coasting + direction * max_gain).limit_length(maxf(speed, coasting.length()))
	var reached := (
		coasting.length() if settings.thrust == "whole_speed" else coasting.dot(direction)
	)
	var driven := coasting + direction * clampf(speed - reached, 0.0, max_gain)
	if settings.limit_speed:
		return driven.limit_length(maxf(maxf(plan.top_speed, speed), coasting.length()))
	return driven


static func _drag(velocity: Vector3, plan: SwimPlan, body: SwimBody, settings: SwimSettings,
		dt: float) -> Vector3:
	var braking := 0.0 if plan.has_input() else settings.braking
	var friction := (plan.handling.friction + braking) * body.water.friction
	var slowed := _slow_down(velocity, friction, settings, dt)
	if settings.turn_friction > 0.0 and plan.has_input() and plan.wished_velocity != Vector3.ZERO:
		var direction := plan.wished_velocity.normalized()
		slowed = slowed.lerp(direction * slowed.length(), minf(settings.turn_friction * dt, 1.0))
	return slowed


static func _slow_down(velocity: Vector3, friction: float, settings: SwimSettings,
		dt: float) -> Vector3:
	var slowed := velocity * maxf(1.0 - friction * dt, 0.0)
	if settings.quadratic_drag == 0.0:
		return slowed
	return slowed / (1.0 + settings.quadratic_drag * slowed.length() * dt)
