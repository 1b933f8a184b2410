@tool
class_name SwimSensor
extends RefCounted
## Whether the water around the character can be swum in.
# It is generated from kernel/sensor.rs in swimlab's source.

## A surface steeper than 60 degrees has no float line. On a body of water it is a waterfall, and on
## a volume, such as the side of a ball of water, it is swum out of.
const MIN_UPWARD_NORMAL := 0.5


## The face of a steep wave is no waterfall, so the normal of the still surface decides.
static func is_waterfall(still_normal: Vector3) -> bool:
	return still_normal.y < MIN_UPWARD_NORMAL


## Whether a surface with this [code]normal[/code], waves included, is steep enough to ask if it is
## a waterfall.
static func may_be_waterfall(normal: Vector3) -> bool:
	return normal.y < 1.6 * MIN_UPWARD_NORMAL


## Whether a swim can go on, for a body that is swimming, and otherwise whether one can start.
static func can_swim(body: SwimBody, memory: SwimCharacterMemory,
		settings: SwimCharacterSettings) -> bool:
	if memory.moves.water_jump.is_rising:
		return false
	# A lying swimmer who has run aground swims on until it stands, or it would fall while its feet
	# came down.
	var is_getting_up := (
		is_aground(body, settings) and body.axis != Vector3.UP and not memory.pose.is_stranded
	)
	if memory.moves.mantle.is_under_way() or is_getting_up:
		return true
	return find_hindrance(body, settings, body.state == "swim") == "nothing"


## What keeps a swim from going on if it [code]is_under_way[/code], and otherwise from starting.
static func find_hindrance(body: SwimBody, settings: SwimCharacterSettings,
		is_under_way: bool) -> String:
	if body.water.is_waterfall:
		return "waterfall"
	if (
		_counted_immersion(body, settings, is_under_way)
		+ SwimMath.VECTOR_EPSILON < needed_immersion(settings, is_under_way)
	):
		return "immersion"
	if body.water.depth + SwimMath.VECTOR_EPSILON < needed_depth(settings, is_under_way):
		return "fluid_height"
	if (
		not is_under_way and center_above_surface(body) > settings.sensor.activation_distance
		+ SwimMath.VECTOR_EPSILON
	):
		return "too_high"
	return "nothing"


## The sensor's line is as tall as a standing body, so it can be dry above a diver who is wholly
## under water, as in a flooded passage or under a boat. Where the water is deep enough, a swim
## therefore goes on by the capsule's wet share.
static func _counted_immersion(body: SwimBody, settings: SwimCharacterSettings,
		is_under_way: bool) -> float:
	if not is_under_way or body.water.depth < settings.swim.leave_depth * body.height:
		return body.water.immersion
	var reach := body.reach_below(body.axis)
	# A back that grazes the air of a pocket does not end a dive.
	if (
		body.axis != Vector3.UP
		and body.is_covered_to(body.center().y + reach - body.radius - body.feet.y)
	):
		return body.water.immersion * body.height / (2.0 * reach)
	return body.water.immersion * (body.height / body.stature)


static func needed_immersion(settings: SwimCharacterSettings, is_under_way: bool) -> float:
	return settings.swim.leave_depth if is_under_way else settings.swim.swim_depth


## The least depth of water, from its surface to the floor.
static func needed_depth(settings: SwimCharacterSettings, is_under_way: bool) -> float:
	var heights := (
		settings.sensor.leave_fluid_height if is_under_way else settings.sensor.enter_fluid_height
	)
	return heights * settings.height


## How much deeper the water is than a swim needs to go on.
static func spare_depth(body: SwimBody, settings: SwimCharacterSettings) -> float:
	return (
		body.water.depth - maxf(settings.swim.leave_depth * body.height,
		needed_depth(settings, true))
	)


## Whether it swims in water that is too shallow for that.
static func is_aground(body: SwimBody, settings: SwimCharacterSettings) -> bool:
	return body.state == "swim" and body.water.immersion > 0.0 and spare_depth(body, settings) < 0.0


static func center_above_surface(body: SwimBody) -> float:
	return (
		body.feet.y + body.height / 2.0 - (body.water.surface if body.water.has_surface else -INF)
	)
