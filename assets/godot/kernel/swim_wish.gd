@tool
class_name SwimWish
extends RefCounted
## Turns the input into the wish, which is the velocity that the swimmer wants.
# It is generated from kernel/swim/wish.rs in swimlab's source.

## A side-on swimmer who dives by a button also dives with the stick pushed this far down.
const DIVING_PUSH := 0.5
## A swimmer has left the place where it was held once it is this many heights from there.
const BLOCKED_REACH := 0.012


## Finds the direction of the wish, where forward is along the heading and the pitch of this
## [code]view[/code].
static func steer(plan: SwimPlan, view: Vector2, moves: SwimMoves, tick: SwimTick) -> void:
	plan.horizontal_wish = tick.wish_along(view.x)
	if moves.breath.forces_rise(tick):
		plan.wish = SwimMath.at_height(plan.horizontal_wish, 1.0).normalized()
		return
	var pitch := 0.0 if plan.handling.steering == "level" else view.y
	var up := sin(deg_to_rad(pitch))
	var along := cos(deg_to_rad(pitch))
	var ahead := SwimMath.heading_vector(view.x)
	var vertical := clampf(float(tick.held.jump) - float(tick.held.crouch) + tick.rise, -1.0, 1.0)
	var aside := SwimMath.at_height(-ahead.orthogonal() * tick.movement.x, vertical)
	plan.wish = (SwimMath.at_height(ahead * along, up) * tick.movement.y + aside).limit_length(1.0)
	moves.steer(plan)


## Decides whether the swimmer dives, stays up, or is left to sink or rise.
static func choose_dive_or_float(plan: SwimPlan, memory: SwimMemory, moves: SwimMoves,
		settings: SwimSettings, tick: SwimTick) -> void:
	var by_button := settings.dive_by == "button"
	if moves.duck_dive.is_under_way:
		plan.dives = true
	elif by_button and plan.is_on_float_line:
		plan.dives = (tick.held.crouch or tick.rise < -DIVING_PUSH) and not tick.held.jump
	else:
		var steepest := plan.wish.length() * sin(deg_to_rad(settings.dive_angle))
		plan.dives = plan.wish.y < -steepest - SwimMath.VECTOR_EPSILON

	plan.is_idle = (
		not plan.has_input() and memory.idle_time >= settings.idle_delay - SwimMath.EPSILON
	)
	memory.idle_time = (
		0.0 if plan.has_input() else minf(memory.idle_time + tick.dt, settings.idle_delay)
	)
	var floats := (
		settings.tread_water or by_button or settings.rise_speed > 0.0
		or settings.bob_frequency > 0.0
	)
	plan.stays_up = plan.is_on_float_line and not plan.dives and (floats or not plan.is_idle)
	memory.stayed_up = plan.stays_up
	memory.dives = plan.dives
	if plan.stays_up:
		plan.gliding = plan.along_surface(SwimMath.horizontal(plan.velocity))


## Gives the wish its speed: along the surface, through the water, or sinking or rising.
static func choose_speed(plan: SwimPlan, memory: SwimMemory, moves: SwimMoves,
		settings: SwimCharacterSettings, tick: SwimTick) -> void:
	var swim := settings.swim
	memory.effort = 1.0 if moves.duck_dive.is_under_way else plan.effort()
	plan.top_speed = plan.handling.max_speed * (settings.speed_scale * tick.speed_scale)
	if plan.is_head_out:
		plan.top_speed *= swim.surface_speed_scale
	var sprints := tick.held.sprint and not moves.breath.is_gasping
	# Sprint costs nothing while the wish moves the swimmer nowhere.
	_update_blocked_place(plan, memory, settings)
	if sprints and plan.effort() > 1e-6 and not memory.has_blocked_at:
		sprints = moves.stamina.pay_for_sprint(settings.moves.stamina, tick.dt)
	else:
		sprints = sprints and not moves.stamina.is_winded
		# A dash has its own cost.
		var extra_speed := (
			0.0 if moves.dash.is_under_way() else plan.velocity.length() - plan.top_speed
		)
		moves.stamina.coast(extra_speed, plan.top_speed * (swim.sprint_scale - 1.0), tick.dt)
	if sprints:
		plan.top_speed *= swim.sprint_scale

	var speed := plan.top_speed * _advance_stroke(memory, swim, plan.has_input(), tick.dt)
	if plan.stays_up:
		var direction := plan.along_surface(plan.horizontal_wish).normalized()
		plan.wished_velocity = direction * (plan.horizontal_wish.length() * speed)
	elif moves.breath.forces_rise(tick):
		plan.wished_velocity = (
			SwimMath.at_height(plan.horizontal_wish, 1.0).normalized() * plan.top_speed
		)
	elif not plan.is_idle:
		plan.wished_velocity = (
			SwimVectors.with_y(plan.wish, plan.wish.y * swim.vertical_speed_scale) * speed
		)
	elif swim.rise_speed > 0.0:
		plan.wished_velocity = Vector3.UP * swim.rise_speed
	else:
		plan.wished_velocity = Vector3.DOWN * swim.sink_speed


## A swimmer who jitters in a nook moves in some ticks, so it counts as held until it has left the
## place.
static func _update_blocked_place(plan: SwimPlan, memory: SwimMemory,
		settings: SwimCharacterSettings) -> void:
	if memory.is_blocked:
		memory.blocked_at = plan.start
		memory.has_blocked_at = true
	if not memory.has_blocked_at:
		return
	var place := memory.blocked_at
	if plan.effort() == 0.0 or place.distance_to(plan.start) > BLOCKED_REACH * settings.height:
		memory.has_blocked_at = false


## Returns the share of full thrust in this tick. Each stroke starts at full thrust.
static func _advance_stroke(memory: SwimMemory, settings: SwimSettings, has_input: bool,
		dt: float) -> float:
	if not has_input or settings.stroke_rate == 0.0:
		memory.stroke_phase = 0.0
		return 1.0
	memory.stroke_phase = fposmod(memory.stroke_phase + settings.stroke_rate * dt, 1.0)
	return 1.0 - settings.stroke_depth * (1.0 - cos(TAU * memory.stroke_phase)) / 2.0
