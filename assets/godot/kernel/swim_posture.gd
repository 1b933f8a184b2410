@tool
class_name SwimPosture
extends RefCounted
## How the body lies: the height of its capsule, and its pitch out of the water.
# It is generated from kernel/posture.rs in swimlab's source.


## Lowers the capsule to crouch or to dive. It grows back only where there is room.
static func resize(body: SwimBody, pose: SwimBodyPose, settings: SwimCharacterSettings,
		tick: SwimTick, host: SwimHost) -> void:
	var crouching := tick.held.crouch and body.state == "walk"
	var lying := (
		settings.swim.swim_height < 1.0 and body.state == "swim" and body.is_covered_to(body.height)
	)
	if crouching == pose.crouching and lying == pose.lying:
		return
	var height := settings.capsule_height(crouching, lying)
	if height <= body.stature or host.can_grow(height):
		pose.crouching = crouching
		pose.lying = lying
		body.stature = height


## The body points along the arc of a breach, and is otherwise level when it is not swimming.
static func follow_flight(body: SwimBody, pose: SwimBodyPose, moves: SwimMoves) -> void:
	if body.state != "swim" or moves.mantle.is_under_way():
		pose.pitch = SwimMath.pitch_of(body.velocity) if moves.breach.is_in_flight else 0.0
