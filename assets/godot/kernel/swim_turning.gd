@tool
class_name SwimTurning
extends RefCounted
## How the body turns, banks and pitches toward the wish.
# It is generated from kernel/swim/turning.rs in swimlab's source.

## An idle body levels out at this many degrees a second, so that it does not float up head down.
const IDLE_PITCH_RATE := 60.0
## A roll that flying steering has left behind is undone at this many degrees a second.
const UNROLL_RATE := 360.0


## Turns and banks the body. With [code]body[/code] steering, the wish then follows it.
static func turn(plan: SwimPlan, body: SwimBody, pose: SwimBodyPose, settings: SwimSettings,
		dt: float) -> void:
	var rate := plan.handling.turn_rate
	var before := body.facing
	if settings.turn_acceleration > 0.0:
		var has_heading := plan.horizontal_wish.length_squared() > 1e-12
		var left := (
			SwimMath.wrap_degrees(SwimMath.heading_of(plan.horizontal_wish) - before)
			if has_heading else 0.0
		)
		var change := settings.turn_acceleration * dt
		var wanted := SwimVectors.copy_sign(minf(stoppable_speed(absf(left), change, dt), rate),
				left)
		pose.turn_speed = SwimMath.approach(pose.turn_speed, wanted, change) + 0.0
		body.facing = SwimMath.wrap_degrees(before + pose.turn_speed * dt)
	else:
		pose.turn_speed = 0.0
		body.facing = SwimMath.turn_toward(before, plan.horizontal_wish, rate * dt)
	var share := SwimMath.wrap_degrees(before - body.facing) / (rate * dt) if rate > 0.0 else 0.0
	pose.bank = settings.bank * clampf(share, -1.0, 1.0) + 0.0

	if plan.handling.steering == "body":
		var ahead := SwimMath.heading_vector(body.facing)
		plan.wish = SwimMath.at_height(ahead * SwimMath.horizontal(plan.wish).length(), plan.wish.y)
		plan.horizontal_wish = ahead * plan.horizontal_wish.length()


## Pitches the body. It levels out at the surface, and slowly with no input.
static func pitch(plan: SwimPlan, body: SwimBody, pose: SwimBodyPose, moves: SwimMoves,
		settings: SwimSettings, dt: float) -> void:
	var wished := (
		SwimMath.pitch_of(plan.wish) if plan.has_input()
		else SwimMath.approach(pose.pitch, 0.0, IDLE_PITCH_RATE * dt)
	)
	var wanted := wished
	if moves.duck_dive.is_under_way:
		wanted = minf(wished, SwimDuckDive.pitch(settings.pitch_limit))
	elif plan.stays_up:
		wanted = 0.0
	wanted = clampf(wanted, -settings.pitch_limit, settings.pitch_limit)
	var max_change := settings.pitch_rate * dt if settings.pitch_rate > 0.0 else 180.0
	pose.pitch = SwimMath.approach(pose.pitch, wanted, max_change) + 0.0
	pose.roll = SwimMath.approach(pose.roll, 0.0, UNROLL_RATE * dt) + 0.0
	if plan.handling.steering == "body" and pose.pitch != wished:
		plan.wish = pose.forward(body.facing) * plan.wish.length()


## The speed from which losing [code]change[/code] in each tick comes to rest in just this
## [code]angle[/code].
static func stoppable_speed(angle: float, change: float, dt: float) -> float:
	var ticks := floorf(sqrt(0.25 + 2.0 * angle / (change * dt)) - 0.5)
	return angle / (dt * (ticks + 1.0)) + change * ticks / 2.0
