@tool
class_name SwimPosture
extends RefCounted
## The body's posture: the length and the axis of its capsule, and its pitch out of the water.
# It is generated from kernel/posture.rs in swimlab's source.

## The capsule shrinks and grows by this many heights a second, so that the eye never jumps.
const RESIZE_SPEED := 3.0
## The capsule stays lowered for this many seconds after a dive. A dive that is only just steep
## enough can start and end in every tick, which would shake the eye.
const DIVE_HOLD_SECONDS := 0.3
## Out of the water, a flyer rights itself at this many degrees a second.
const RIGHTING_RATE := 360.0


## Resizes and turns the capsule, as far as there is room. The engine then takes back the body's
## feet too.
static func update(body: SwimBody, memory: SwimCharacterMemory, settings: SwimCharacterSettings,
		tick: SwimTick, host: SwimHost) -> void:
	_choose_height(body, memory, settings, tick, host)
	var chosen := settings.capsule_height(memory.pose.crouching, memory.pose.lying)
	var resized := SwimMath.approach(body.stature, chosen, RESIZE_SPEED * body.height * tick.dt)
	if resized <= body.stature or host.can_grow(resized):
		body.stature = resized
	memory.pose.extra_height = body.stature - chosen
	SwimBodyAxis.turn(body, memory, settings, tick, host)


## The length of the capsule in this [code]pose[/code].
static func stature(pose: SwimBodyPose, settings: SwimCharacterSettings) -> float:
	var chosen := settings.capsule_height(pose.crouching, pose.lying)
	return clampf(chosen + pose.extra_height, 2.0 * settings.capsule_radius(), settings.height)


## Decides whether the capsule is lowered to crouch or to dive. It stays lowered until there is room
## to grow back.
static func _choose_height(body: SwimBody, memory: SwimCharacterMemory,
		settings: SwimCharacterSettings, tick: SwimTick, host: SwimHost) -> void:
	# A crouch lasts through a fall, or rough ground would make the eye bob.
	var can_crouch := body.state == "walk" or (body.state == "fall" and memory.pose.crouching)
	var crouching := tick.held.crouch and can_crouch and body.axis == Vector3.UP
	var can_lower := settings.swim.collider == "upright" and settings.swim.swim_height < 1.0
	var may_lie := can_lower and body.state == "swim"
	var hold_left := maxf(memory.pose.dive_hold - tick.dt, 0.0)
	memory.pose.dive_hold = DIVE_HOLD_SECONDS if may_lie and memory.swim.dives else hold_left
	var lying := may_lie and (memory.pose.dive_hold > 0.0 or body.is_covered_to(body.height))
	if crouching == memory.pose.crouching and lying == memory.pose.lying:
		return
	var height := settings.capsule_height(crouching, lying)
	if height <= body.stature or host.can_grow(height):
		memory.pose.crouching = crouching
		memory.pose.lying = lying


## The body points along the arc of a breach, and is otherwise level when it is not swimming.
static func follow_flight(body: SwimBody, pose: SwimBodyPose, moves: SwimMoves,
		settings: SwimCharacterSettings, dt: float) -> void:
	if body.state == "swim" and not moves.mantle.is_under_way():
		return
	var pitch := SwimMath.pitch_of(body.velocity) if moves.breach.is_in_flight else 0.0
	# A flyer may leave the water in any attitude, so it turns to the new one and does not snap.
	var max_change := RIGHTING_RATE * dt if settings.can_fly() else 360.0
	pose.pitch = SwimMath.approach(pose.pitch, pitch, max_change)
	if not moves.breach.is_in_flight:
		pose.roll = SwimMath.approach(pose.roll, 0.0, max_change)
