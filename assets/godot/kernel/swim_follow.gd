@tool
class_name SwimFollow
extends RefCounted
## What the camera does to the view itself, and so to the way that the character is steered.
# It is generated from kernel/camera/follow.rs in swimlab's source.


## The view's heading and pitch after a tick in which the player has held the stick at
## [code]movement[/code]. The engine sets the memory's [code]left_alone[/code] to 0 whenever the
## player turns the view.
static func turn_view(memory: SwimCameraMemory, settings: SwimCameraSettings, subject: SwimSubject,
		movement: Vector2, dt: float) -> Vector2:
	if subject.is_flying:
		return settings.allowed_look(SwimChase.follow_flyer(memory, subject, movement, dt))
	var swing := _swing_behind(memory, settings, subject.look.x, subject.facing, movement, dt)
	return (
		subject.look if swing == 0.0
		else Vector2(SwimMath.wrap_degrees(subject.look.x + swing), subject.look.y)
	)


## The degrees by which the view's [code]heading[/code] swings toward the character's
## [code]facing[/code] in a tick.
static func _swing_behind(memory: SwimCameraMemory, settings: SwimCameraSettings, heading: float,
		facing: float, movement: Vector2, dt: float) -> float:
	if settings.follow_rate == 0.0 or settings.view != "third_person":
		memory.left_alone = 0.0
		return 0.0
	var max_turn := (
		settings.follow_rate * dt if memory.left_alone >= settings.follow_delay - SwimMath.EPSILON
		else 0.0
	)
	memory.left_alone = minf(memory.left_alone + dt, settings.follow_delay)
	# A player who pulls back swims at the camera. Swinging then would shake the view, or steer the
	# swimmer in circles.
	if movement.y < -0.5 * movement.length():
		return 0.0
	return clampf(SwimMath.wrap_degrees(facing - heading), -max_turn, max_turn)
