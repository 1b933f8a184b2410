@tool
class_name SwimPhases
extends RefCounted
## The calls that an engine makes in every tick and in every state, in the order in which it makes
## them. [code]controls::interpret[/code] comes first. Between [code]try_water_jump[/code] and
## [code]advance_timers[/code], the engine updates the posture and moves the body as its state says.
# It is generated from kernel/phases.rs in swimlab's source.


## Returns whether a water jump starts. The engine then chooses the state again, since the arc is a
## fall.
static func try_water_jump(body: SwimBody, memory: SwimCharacterMemory,
		settings: SwimCharacterSettings, tick: SwimTick, host: SwimHost) -> bool:
	var moves := memory.moves
	if body.state != "swim" or moves.mantle.is_under_way() or moves.breath.is_gasping:
		return false
	var head := body.feet.y + settings.capsule_height(memory.pose.crouching, false)
	return moves.water_jump.begin(settings.swim.water_jump, body, head, tick, host)


## The speed that steering in the air can reach. After a leap out of the water it is no more than
## the swim's own, or hopping would be faster than swimming.
static func air_speed(memory: SwimCharacterMemory, settings: SwimCharacterSettings,
		walk_speed: float) -> float:
	if not memory.moves.water_jump.is_airborne:
		return walk_speed
	return minf(walk_speed, settings.swim.handling(true).max_speed
			* settings.swim.surface_speed_scale)


## Runs the moves' timers. A body that follows the view takes its heading, and the
## [code]view_turn[/code] of what it rides.
static func advance_timers(body: SwimBody, memory: SwimCharacterMemory,
		settings: SwimCharacterSettings, tick: SwimTick, view_turn: float) -> void:
	memory.moves.advance_timers(settings.moves, body, tick)
	if settings.is_side_on() and tick.movement.y == 0.0 and body.state != "climb":
		# A turn that the player has let go of is finished, so that the body never rests across its
		# plane.
		var side := SwimMath.heading_vector(SwimPlane.nearest_heading(body.facing))
		body.facing = SwimMath.turn_toward(body.facing, side, settings.walk.turn_rate * tick.dt)
	elif settings.body_facing == "view" and not tick.ignores_view:
		body.facing = SwimMath.wrap_degrees(tick.look.x + view_turn)


## Does what depends on where the tick has left the body.
static func end_tick(body: SwimBody, memory: SwimCharacterMemory, settings: SwimCharacterSettings,
		dt: float, host: SwimHost) -> void:
	SwimPosture.follow_flight(body, memory.pose, memory.moves, settings, dt)
	memory.moves.breath.update(settings.moves.breath, body, memory.swim.stayed_up, dt, host)


## Forgets what does not outlast a swim. The engine calls it each time that it has chosen a
## [code]state[/code].
static func keep_to_state(memory: SwimCharacterMemory, state: String) -> void:
	if state != "swim":
		memory.swim = SwimMemory.new()
		memory.pose.turn_speed = 0.0
		memory.pose.bank = 0.0
		memory.pose.is_stranded = false
		memory.moves.leave_water()
	if state != "fall":
		memory.moves.water_jump.land()
		memory.moves.breach.land()


## Slows a plunge. The engine calls it when the state has changed to swimming.
static func enter_water(body: SwimBody, settings: SwimCharacterSettings) -> void:
	body.velocity.y *= settings.swim.entry_speed_kept
