@tool
class_name SwimDuckDive
extends RefCounted
## Leaving the surface head first, at a press of Crouch.
# It is generated from kernel/moves/duck_dive.rs in swimlab's source.

## How far the body points down as it goes under.
const DIVE_PITCH := -70.0
## The dive ends this many heights under the float line.
const END_DEPTH := 0.75
## It also ends on slowing to this share of Dive Speed.
const END_SPEED := 0.25

## A duck dive is under way.
var is_under_way := false


## The pitch of the dive, for a body that pitches no further than [code]pitch_limit[/code].
static func pitch(pitch_limit: float) -> float:
	return maxf(DIVE_PITCH, -pitch_limit)


## Starts or ends a dive, and returns whether one has started.
func update(settings: SwimDuckDiveSettings, plan: SwimPlan, body: SwimBody, tick: SwimTick,
		is_gasping: bool) -> bool:
	var starts := (
		tick.pressed.crouch and settings.speed > 0.0 and plan.is_on_float_line and not is_gasping
	)
	var is_shallow := (plan.above_line if plan.has_above_line else -INF) > -END_DEPTH * body.height
	var has_speed := -plan.velocity.y > END_SPEED * settings.speed
	is_under_way = starts or (is_under_way and is_shallow and has_speed)
	return starts


## Gives a dive that has just started its downward speed.
static func kick(settings: SwimDuckDiveSettings, plan: SwimPlan) -> void:
	plan.velocity.y = minf(plan.velocity.y, -settings.speed)


func leave_water() -> void:
	is_under_way = false
