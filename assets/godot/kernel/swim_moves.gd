@tool
class_name SwimMoves
extends RefCounted
## The state of every move.
# It is generated from kernel/moves/mod.rs in swimlab's source.

## Jumping out of the water.
var water_jump := SwimWaterJump.new()
## Leaping out on the speed of a rise.
var breach := SwimBreach.new()
## Leaving the surface head first.
var duck_dive := SwimDuckDive.new()
## Climbing out onto a ledge.
var mantle := SwimMantle.new()
## A burst of speed.
var dash := SwimDash.new()
## The meter that sprinting and dashing use up.
var stamina := SwimStamina.new()
## The meter that staying under water uses up.
var breath := SwimBreath.new()


## Lets the moves that are under way steer a swimmer whom the player does not.
func steer(plan: SwimPlan) -> void:
	dash.steer(plan)


## Starts the moves whose buttons a swimmer has pressed.
func begin(settings: SwimMoveSettings, plan: SwimPlan, body: SwimBody, pose: SwimBodyPose,
		tick: SwimTick, host: SwimHost) -> void:
	if not breath.is_gasping and dash.begin(settings.dash, stamina, settings.stamina, tick, host):
		dash.aim(settings.dash, plan, body, pose, tick)


## Lets the moves that are under way replace what drag and thrust have made of the velocity.
func override_motion(settings: SwimMoveSettings, plan: SwimPlan, body: SwimBody, dt: float) -> void:
	dash.hold_speed(settings.dash, plan, body, dt)


## Runs the moves' timers, which go on in every state.
func advance_timers(settings: SwimMoveSettings, body: SwimBody, tick: SwimTick) -> void:
	dash.advance(settings.dash, body.state == "swim" and not breath.is_gasping, tick.dt)
	stamina.refill(settings.stamina, tick)


## Ends what cannot go on out of the water.
func leave_water() -> void:
	water_jump.leave_water()
	duck_dive.leave_water()
	mantle.leave_water()
