@tool
class_name SwimFloatLine
extends RefCounted
## The float line: the height at which a swimmer rests at the surface. It stops a rise, and carries
## the body on waves.
# It is generated from kernel/swim/float_line.rs in swimlab's source.

## This close under the float line counts as on it.
const TOLERANCE := 0.03
## A body further under the line than this and a tick's travel cannot meet it, so the surface is not
## asked.
const REACH := TOLERANCE + 0.5
## A bobbing body that is this many heights under the line has dived, whatever took it there.
const SPRING_REACH := 2.0
## The share of its height above the float line that a body sheds each second.
const SETTLE_RATE := 3.0
## Passing down through the surface faster than this is a plunge, which the line does not catch.
const PLUNGE_SPEED := 1.0
## A surface that seems to move faster than this is other water.
const FASTEST_WAVE := 20.0
## A surface that seems to gain vertical speed faster than this, in m/s², has a step in it.
const MAX_SURFACE_ACCELERATION := 20.0
## A body that the surface has left behind floats back up to the line at this speed.
const CATCH_UP_SPEED := 3.0
## A slope of 60 degrees leaves a quarter of the horizontal speed, and no steeper one is made up
## for.
const MAX_SLOPE_GAIN := 4.0


## Finds how far the body is from the line, and whether it is on it.
static func find(plan: SwimPlan, body: SwimBody, memory: SwimMemory, settings: SwimSettings,
		host: SwimHost) -> void:
	if plan.normal.y < SwimSensor.MIN_UPWARD_NORMAL:
		return
	var above := body.feet.y + settings.float_line() * body.height - plan.surface
	var catching_depth := TOLERANCE * body.size()
	if memory.stayed_up and settings.bob_frequency > 0.0:
		catching_depth = SPRING_REACH * body.height
	elif (
		not memory.stayed_up and SwimBreach.is_fast_enough(settings.breach,
		plan.closing_speed(plan.velocity))
	):
		# A swimmer who is about to breach must not be caught just short of the line.
		catching_depth = 0.0
	elif (
		memory.was_held_by_line and above <= -catching_depth and host.has_room_above(catching_depth)
	):
		# The water has risen under the body, unless it is a roof that has pushed the body down.
		catching_depth = body.height
	plan.above_line = above
	plan.has_above_line = true
	plan.is_on_float_line = above > -catching_depth


## Holds the body to the line, or lets it bob there.
static func hold(plan: SwimPlan, body: SwimBody, memory: SwimMemory, settings: SwimSettings,
		dt: float, host: SwimHost) -> void:
	memory.was_held_by_line = false
	if not plan.has_above_line:
		return
	var above := plan.above_line
	if settings.bob_frequency > 0.0:
		if plan.stays_up:
			_bob(plan, above, body, memory, settings, dt, host)
		return
	if not plan.stays_up and above <= -(REACH * body.size() + plan.velocity.length() * dt):
		return
	var travel := plan.gliding if plan.stays_up else plan.velocity
	var rise := _surface_rise(plan, body, SwimMath.horizontal(travel), dt, host)
	plan.velocity.y = minf(plan.velocity.y, rise + maxf(-above, 0.0) / dt)

	# Staying up takes no more than the swimmer's own thrust.
	var is_dragged_under := -plan.pushed.y > plan.handling.acceleration * plan.top_speed * dt
	var is_plunging := body.velocity.y <= rise - PLUNGE_SPEED * body.size()
	if plan.stays_up and not is_plunging and not is_dragged_under:
		plan.velocity = SwimVectors.with_y(plan.gliding, rise)
		if (
			above > 0.0 and body.axis != Vector3.UP
			and body.water.depth < settings.leave_depth * body.height
		):
			# A body that is getting up on a reef must not be pulled back down its side.
			plan.settling = 0.0
		elif above > 0.0:
			plan.settling = -above * minf(SETTLE_RATE * dt, 1.0)
		else:
			plan.settling = minf(-above, maxf(TOLERANCE, CATCH_UP_SPEED * dt) * body.size())
		memory.was_held_by_line = true


## Notes how much horizontal speed a swimmer on the line has lost by sliding up the bed. The line
## drops the upward part of that slide in every tick. Unless the loss is made good, a swimmer crawls
## up a steep beach, and the more slowly the higher the tick rate is.
static func note_slope_loss(plan: SwimPlan, body: SwimBody, wall: SwimContact,
		memory: SwimMemory) -> void:
	var speed := SwimMath.horizontal(body.velocity).length()
	var has_slid_up := (
		wall.normal == Vector3.ZERO and body.velocity.y > plan.velocity.y + 1e-4 and speed > 0.0
	)
	memory.slope_gain = 1.0
	if memory.was_held_by_line and has_slid_up and not memory.is_blocked:
		# What was planned across the way that it went, as into the side of a gully, is not given
		# back.
		var planned := (
			SwimMath.horizontal(plan.velocity).dot(SwimMath.horizontal(body.velocity)) / speed
		)
		memory.slope_gain = clampf(planned / speed, 1.0, MAX_SLOPE_GAIN)


## Gives back the speed that [code]note_slope_loss[/code] found missing after the last tick.
static func regain_slope_loss(plan: SwimPlan, body: SwimBody, memory: SwimMemory) -> void:
	if memory.slope_gain > 1.0:
		plan.velocity += SwimVectors.with_y(body.velocity, 0.0) * (memory.slope_gain - 1.0)


## Notes how much upward speed a swimmer on the line has gained by sliding up a wall. A bobbing
## swimmer keeps its upward speed, and each stroke into the wall would add to it, until the wall
## threw it out.
static func note_wall_lift(plan: SwimPlan, body: SwimBody, wall: SwimContact,
		memory: SwimMemory) -> void:
	memory.wall_lift = 0.0
	if plan.stays_up and wall.normal.y > SwimMath.EPSILON:
		memory.wall_lift = maxf(body.velocity.y - maxf(plan.velocity.y, 0.0), 0.0)


## The line as a spring. It starts from the velocity before drag, so that Friction adds nothing to
## the damping.
static func _bob(plan: SwimPlan, above: float, body: SwimBody, memory: SwimMemory,
		settings: SwimSettings, dt: float, host: SwimHost) -> void:
	var rise := _surface_rise(plan, body, SwimMath.horizontal(plan.gliding), dt, host)
	var rate := TAU * settings.bob_frequency
	var pulled := (
		body.velocity.y - memory.wall_lift - rise + plan.pushed.y - rate * rate * above * dt
	)
	plan.velocity = SwimVectors.with_y(plan.gliding,
			rise + pulled / (1.0 + 2.0 * settings.bob_damping * rate * dt))


## How fast the surface rises under a swimmer who travels at [code]horizontal_velocity[/code].
## Looking at where the swimmer will be, rather than at the waves' own velocity, also follows tides,
## rivers and a sea that is fading into another.
static func _surface_rise(plan: SwimPlan, body: SwimBody, horizontal_velocity: Vector2, dt: float,
		host: SwimHost) -> float:
	var surface := plan.surface
	var search := (FASTEST_WAVE * maxf(body.size(), 1.0) + 2.0 * horizontal_velocity.length()) * dt
	var ahead := SwimMath.horizontal(body.feet) + horizontal_velocity * dt
	var change := host.surface_near(ahead, surface, search) - surface
	var rise := change / dt if absf(change) < search else 0.0
	# Over the lip of a waterfall, only gravity takes the body down any faster.
	var steepest := (
		horizontal_velocity.length()
		* sqrt(1.0 / (SwimSensor.MIN_UPWARD_NORMAL * SwimSensor.MIN_UPWARD_NORMAL) - 1.0)
	)
	if (
		absf(rise) > maxf(steepest, body.size())
		and SwimSensor.is_waterfall(host.still_normal(SwimMath.at_height(ahead, surface)))
	):
		return clampf(rise, -steepest, steepest)
	# A step would otherwise be read as a speed. A wave's rise is near to what its slope gives, or
	# to the last tick's.
	var by_slope := (
		body.water.velocity.y + plan.along_surface(horizontal_velocity
		- SwimMath.horizontal(body.water.velocity)).y
	)
	var slack := MAX_SURFACE_ACCELERATION * dt
	return clampf(rise, minf(by_slope, body.velocity.y) - slack,
			maxf(by_slope, body.velocity.y) + slack)
