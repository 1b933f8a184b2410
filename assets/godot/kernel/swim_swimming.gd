@tool
class_name SwimSwimming
extends RefCounted
## A tick of swimming, as a list of phases.
# It is generated from kernel/swim/swimming.rs in swimlab's source.

## A swimmer is held by a solid if it makes less than this share of the move that was planned.
const BLOCKED_SHARE := 0.2


## Works out the body's velocity and facing, and returns how the engine should move it.
static func plan_tick(body: SwimBody, memory: SwimCharacterMemory, settings: SwimCharacterSettings,
		tick: SwimTick, host: SwimHost) -> SwimPlan:
	var swim := settings.swim
	var moves := memory.moves
	if settings.is_side_on():
		SwimPlane.confine(body)
	var plan := _sense(body, settings, tick)
	SwimFloatLine.regain_slope_loss(plan, body, memory.swim)
	SwimFloatLine.find(plan, body, memory.swim, swim, host)
	var ducks := moves.duck_dive.update(swim.duck_dive, plan, body, tick, moves.breath.is_gasping)
	# A flyer's attitude steers it and its camera, so that pitches down over a few ticks.
	if ducks and plan.handling.steering != "fly":
		memory.pose.pitch = SwimDuckDive.pitch(swim.pitch_limit)

	if plan.handling.steering == "fly":
		SwimFlying.turn(plan, body, memory.pose, memory.swim, swim, tick)
		SwimWish.steer(plan, Vector2(body.facing, memory.pose.pitch), moves, tick)
		SwimWish.choose_dive_or_float(plan, memory.swim, moves, swim, tick)
		SwimFlying.level_out(plan, memory.pose, memory.swim, moves, swim, tick)
	else:
		memory.swim.hold_time = 0.0
		SwimWish.steer(plan, tick.look, moves, tick)
		SwimTurning.turn(plan, body, memory.pose, swim, tick.dt)
		SwimWish.choose_dive_or_float(plan, memory.swim, moves, swim, tick)
		SwimTurning.pitch(plan, body, memory.pose, moves, swim, tick.dt)
	if plan.is_side_on:
		plan.wish = SwimPlane.flatten(plan.wish)
		plan.horizontal_wish.y = 0.0
	moves.begin(settings.moves, plan, body, memory.pose, tick, host)
	SwimWish.choose_speed(plan, memory.swim, moves, settings, tick)

	if plan.stays_up:
		plan.gliding = SwimPropulsion.propel(plan.gliding, plan, body, swim, tick.dt)
	plan.velocity = SwimPropulsion.propel(plan.velocity, plan, body, swim, tick.dt)
	moves.override_motion(settings.moves, plan, body, tick.dt)
	if ducks:
		SwimDuckDive.kick(swim.duck_dive, plan)
	plan.gliding = plan.gliding + body.water.velocity + plan.pushed
	plan.velocity = plan.velocity + body.water.velocity + plan.pushed

	SwimBreach.leap(swim.breach, plan, body, tick)
	if not plan.leaps:
		SwimFloatLine.hold(plan, body, memory.swim, swim, tick.dt, host)
		body.velocity = SwimBody.limit_velocity(plan.velocity)
		plan.displacement = body.velocity * tick.dt
		plan.grips_ground = (
			SwimMath.horizontal(plan.wish).length_squared() < 1e-6 and plan.displacement.y < 0.0
		)
	return plan


## Starts what depends on where the engine's move has ended. The [code]wall[/code] is the last that
## the body ran into.
static func after_move(plan: SwimPlan, body: SwimBody, wall: SwimContact,
		memory: SwimCharacterMemory, settings: SwimCharacterSettings, host: SwimHost) -> void:
	note_progress(plan, body, wall, memory)
	var moves := memory.moves
	if plan.leaps:
		moves.breach.confirm(moves.water_jump, body, host)
	else:
		moves.mantle.begin(settings.swim.mantle, plan, body, wall, host)


## Notes how much of the planned move the body has made. An engine that moves the body after its
## tick calls this again then.
static func note_progress(plan: SwimPlan, body: SwimBody, wall: SwimContact,
		memory: SwimCharacterMemory) -> void:
	var progress := (body.feet - plan.start).dot(plan.displacement)
	memory.swim.is_blocked = progress < BLOCKED_SHARE * plan.displacement.length_squared() - 1e-12
	SwimFloatLine.note_slope_loss(plan, body, wall, memory.swim)
	SwimFloatLine.note_wall_lift(plan, body, wall, memory.swim)


## What the swimmer finds at the start of the tick.
static func _sense(body: SwimBody, settings: SwimCharacterSettings, tick: SwimTick) -> SwimPlan:
	var water := body.water
	var lift := settings.swim.buoyancy * tick.gravity * (water.density - 1.0)
	var plan := SwimPlan.new()
	plan.handling = settings.swim.handling(not body.is_diving())
	plan.is_side_on = settings.is_side_on()
	plan.is_head_out = not body.is_diving()
	plan.surface = water.surface if water.has_surface else body.feet.y
	plan.normal = water.normal
	plan.pushed = (water.stream_force / 1000.0 + Vector3.UP * lift) * (water.immersion * tick.dt)
	plan.velocity = body.velocity - water.velocity
	plan.start = body.feet
	# In a plane the stick says where to go, so a flyer turns toward that as [code]body[/code]
	# steering does.
	if plan.is_side_on and plan.handling.steering == "fly":
		plan.handling.steering = "body"
	return plan
