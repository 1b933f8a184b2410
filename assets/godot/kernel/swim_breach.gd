@tool
class_name SwimBreach
extends RefCounted
## Leaping out of the water on the speed of a rise.
# It is generated from kernel/moves/breach.rs in swimlab's source.

## The event of a breach's start.
const BREACHED := "breach"

## It is in the air after a breach.
var is_in_flight := false


## Whether a body that closes on the surface at [code]closing_speed[/code] will leap.
static func is_fast_enough(settings: SwimBreachSettings, closing_speed: float) -> bool:
	return settings.speed > 0.0 and closing_speed >= settings.speed - SwimMath.VECTOR_EPSILON


## Plans a leap if the body reaches the float line fast enough in this tick. The tick is split at
## the line, so that the leap is as high at any tick rate.
static func leap(settings: SwimBreachSettings, plan: SwimPlan, body: SwimBody,
		tick: SwimTick) -> void:
	if not plan.has_above_line:
		return
	var above := plan.above_line
	var closing_speed := plan.closing_speed(plan.velocity - body.water.velocity)
	if plan.is_on_float_line or not is_fast_enough(settings, closing_speed):
		return
	var flight := tick.dt + above / closing_speed
	if flight <= 0.0:
		return
	var fall := Vector3.DOWN * (tick.gravity * flight)
	var rise := SwimBody.limit_velocity(plan.velocity) * (tick.dt - flight)
	body.velocity = SwimBody.limit_velocity(plan.velocity * settings.scale + fall)
	plan.displacement = rise + (body.velocity - fall / 2.0) * flight
	plan.leaps = true


## Starts the flight once the engine has made the leap, unless a roof has stopped it.
func confirm(water_jump: SwimWaterJump, body: SwimBody, host: SwimHost) -> void:
	if body.velocity.y > 0.0:
		is_in_flight = true
		water_jump.take_off()
		host.tell(BREACHED)


func land() -> void:
	is_in_flight = false
