@tool
class_name SwimFlying
extends RefCounted
## Flying steering: the stick yaws and pitches the body about its own axes, and Stroke swims ahead.
## The body's attitude is kept as a facing, a pitch from -90 to 90, and a roll. Over the top of a
## loop the facing and the roll both jump by 180, while the forward and up vectors that they give go
## on smoothly.
# It is generated from kernel/swim/flying.rs in swimlab's source.

## A flyer pitches at this many degrees a second if its Pitch Rate is 0.
const USUAL_PITCH_RATE := 120.0
## The surface, a duck dive and a forced rise pitch the body at this many degrees a second.
const FORCED_PITCH_RATE := 240.0
## A flyer who is left alone keeps its attitude for this many seconds, and then comes upright.
const HOLD_SECONDS := 1.5
## The roll levels out at its full rate once the level part of the forward vector is this long.
const LEVELLING_REACH := 0.2


static func pitch_rate(settings: SwimSettings) -> float:
	return settings.pitch_rate if settings.pitch_rate > 0.0 else USUAL_PITCH_RATE


## Turns and banks the body as the player says.
static func turn(plan: SwimPlan, body: SwimBody, pose: SwimBodyPose, memory: SwimMemory,
		settings: SwimSettings, tick: SwimTick) -> void:
	var rate := plan.handling.turn_rate
	var max_change := (
		settings.turn_acceleration * tick.dt if settings.turn_acceleration > 0.0 else INF
	)
	# Adding zero, or subtracting from it, keeps -0 out of the trace.
	pose.turn_speed = SwimMath.approach(pose.turn_speed, -tick.steer.x * rate, max_change) + 0.0
	pose.bank = (
		0.0 - settings.bank * clampf(pose.turn_speed / rate, -1.0, 1.0) if rate > 0.0 else 0.0
	)

	var turns := SwimTurns.new()
	turns.right = -pose.turn_speed * tick.dt
	turns.up = -tick.steer.y * pitch_rate(settings) * tick.dt
	turns.roll = tick.roll * settings.roll_rate * tick.dt
	if turns.right == 0.0 and turns.up == 0.0 and turns.roll == 0.0:
		return
	var limit := settings.pitch_limit
	if memory.stayed_up:
		# At the surface the body cannot pitch up, and with Dive By [code]button[/code] it cannot
		# pitch down either.
		var lowest := 0.0 if settings.dive_by == "button" else -minf(limit, 90.0)
		_turn_within(body, pose, turns, minf(lowest, pose.pitch), maxf(pose.pitch, 0.0))
		return
	if _turn_freely(body, pose, turns, limit):
		return
	# Past the vertical the body is on its back, and the limit keeps it from getting any flatter.
	if limit <= 90.0:
		_turn_within(body, pose, turns, minf(pose.pitch, -limit), maxf(pose.pitch, limit))
	elif pose.pitch > 0.0:
		_turn_within(body, pose, turns, minf(pose.pitch, 180.0 - limit), 90.0)
	else:
		_turn_within(body, pose, turns, -90.0, maxf(pose.pitch, limit - 180.0))


## Turns the body about its own axes, unless that would take it past the [code]pitch_limit[/code].
## Returns whether it has turned.
static func _turn_freely(body: SwimBody, pose: SwimBodyPose, turns: SwimTurns,
		pitch_limit: float) -> bool:
	var old_forward := pose.forward(body.facing)
	var old_up := pose.up(body.facing)
	# One rotation about the sum of the three axes gives the same path at any tick rate.
	var rotation := (
		old_forward.cross(old_up) * turns.up - old_up * turns.right + old_forward * turns.roll
	)
	var ahead := SwimMath.rotate(old_forward, rotation)
	var above := SwimMath.rotate(old_up, rotation)
	var new_pitch := SwimMath.pitch_of(ahead)
	if pitch_limit <= 90.0:
		var has_gone_over := (
			absf(new_pitch) > 45.0
			and SwimMath.horizontal(ahead).dot(SwimMath.heading_vector(body.facing)) < -1e-6
		)
		if (
			has_gone_over or absf(new_pitch) > maxf(pitch_limit, absf(pose.pitch))
			+ SwimMath.VECTOR_EPSILON
		):
			return false
	elif (
		above.y < 0.0 and 180.0 - absf(new_pitch) > pitch_limit
		and absf(new_pitch) < absf(pose.pitch)
	):
		return false
	# Straight up or down there is no heading, and the roll makes up for whichever one is kept.
	if SwimMath.horizontal(ahead).length() > 1e-4:
		body.facing = SwimMath.heading_of(SwimMath.horizontal(ahead))
	pose.pitch = new_pitch
	var right := SwimMath.right_of(body.facing)
	pose.roll = rad_to_deg(atan2(above.dot(right), above.dot(right.cross(ahead)))) + 0.0
	return true


## Turns the body about the world's vertical, and keeps its pitch from [code]lowest[/code] to
## [code]highest[/code].
static func _turn_within(body: SwimBody, pose: SwimBodyPose, turns: SwimTurns, lowest: float,
		highest: float) -> void:
	var sine := sin(deg_to_rad(pose.roll))
	var cosine := cos(deg_to_rad(pose.roll))
	body.facing = SwimMath.wrap_degrees(body.facing - turns.right * cosine - turns.up * sine)
	pose.pitch = clampf(pose.pitch + turns.up * cosine - turns.right * sine, lowest, highest) + 0.0
	pose.roll = SwimMath.wrap_degrees(pose.roll + turns.roll)


## Rolls the body belly-down, and pitches it where something other than the player decides that.
static func level_out(plan: SwimPlan, pose: SwimBodyPose, memory: SwimMemory, moves: SwimMoves,
		settings: SwimSettings, tick: SwimTick) -> void:
	var is_steered := tick.steer.length() > 0.0 or tick.roll != 0.0
	memory.hold_time = HOLD_SECONDS if is_steered else maxf(memory.hold_time - tick.dt, 0.0)
	if not is_steered or (plan.stays_up and tick.roll == 0.0):
		# Near the vertical no side is down, so levelling there would only spin the body.
		var share := minf(cos(deg_to_rad(pose.pitch)) / LEVELLING_REACH, 1.0)
		pose.roll = (
			SwimMath.approach(pose.roll, 0.0, settings.level_rate * maxf(share, 0.0) * tick.dt)
			+ 0.0
		)

	var forced := FORCED_PITCH_RATE * tick.dt
	if moves.duck_dive.is_under_way:
		pose.pitch = SwimMath.approach(pose.pitch,
				minf(pose.pitch, SwimDuckDive.pitch(settings.pitch_limit)), forced)
	elif plan.stays_up:
		if pose.pitch > 0.0 or tick.steer.y == 0.0 or settings.dive_by == "button":
			pose.pitch = SwimMath.approach(pose.pitch, 0.0, forced) + 0.0
	elif moves.breath.forces_rise(tick):
		pose.pitch = SwimMath.approach(pose.pitch,
				minf(SwimMath.pitch_of(plan.wish), settings.pitch_limit), forced)
	elif memory.hold_time == 0.0 and not tick.held.stroke and settings.level_rate > 0.0:
		pose.pitch = SwimMath.approach(pose.pitch, 0.0, SwimTurning.IDLE_PITCH_RATE * tick.dt) + 0.0
