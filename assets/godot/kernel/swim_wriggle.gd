@tool
class_name SwimWriggle
extends RefCounted
## Frees a lying collider that is caught at both ends. Turning can take the body into a hollow that
## no straight move leaves, and the axis that it wants need not lead back out. So a wedged body
## turns whichever way lets it go where it is steered, as a rod does that is pushed through a gap.
# It is generated from kernel/wriggle.rs in swimlab's source.

## It wriggles at this many degrees a second.
const TURN_RATE := 90.0
## It keeps its axis for this many seconds after a wriggle, or it would turn straight back into the
## hollow.
const HOLD_SECONDS := 0.4
## A turn must gain this share of the way that the body's ends move, so that it does not writhe
## against a dead end.
const MIN_GAIN := 0.05
## An end is caught if the body cannot slide this many radii toward it.
const PLAY := 0.2


## Whether a body that has tried to turn from [code]old_axis[/code] can neither do that nor slide
## along its length.
static func is_wedged(body: SwimBody, old_axis: Vector3, dt: float, host: SwimHost) -> bool:
	if SwimMath.angle_between(old_axis, body.axis) > TURN_RATE * dt / 2.0:
		return false
	var distance := 2.0 * PLAY * body.radius
	return (
		_gain(body, body.axis, body.axis * distance, host) < 0.5
		and _gain(body, body.axis, body.axis * -distance, host) < 0.5
	)


## Makes the small turn that takes the body furthest along the unit vector [code]travel[/code], if
## any turn helps.
static func turn(body: SwimBody, pose: SwimBodyPose, travel: Vector3, is_side_on: bool, dt: float,
		host: SwimHost) -> void:
	var angle := TURN_RATE * dt
	var length := minf(deg_to_rad(angle) * (body.stature / 2.0 - body.radius), PLAY * body.radius)
	var stride := SwimPlane.flatten(travel) * length if is_side_on else travel * length
	var side := Vector3(0.0, 0.0, 1.0) if is_side_on else SwimMath.horizontal_side(body.axis)
	var across := side.cross(body.axis)
	var best_axis := body.axis
	var best_gain := maxf(_gain(body, body.axis, stride, host), 0.0) + MIN_GAIN
	var ways := 2 if is_side_on else 8
	for way in range(0, ways):
		var sine := sin(deg_to_rad(360.0 * float(way) / float(ways)))
		var cosine := cos(deg_to_rad(360.0 * float(way) / float(ways)))
		var toward := across * cosine if is_side_on else across * cosine + side * sine
		var turned := SwimMath.rotate_toward(body.axis, toward, angle)
		var turned_gain := _gain(body, turned, stride, host)
		if turned_gain > best_gain:
			best_axis = turned
			best_gain = turned_gain
	if best_axis == body.axis:
		return
	var raised := Vector3.UP * body.lift
	body.feet = host.nearest_room(body.feet + raised + stride, best_axis) - raised
	body.axis = best_axis
	pose.axis = best_axis
	pose.wriggle_time = HOLD_SECONDS


## The share of a [code]stride[/code] that the collider makes if it lies along [code]axis[/code].
static func _gain(body: SwimBody, axis: Vector3, stride: Vector3, host: SwimHost) -> float:
	var start := body.feet + Vector3.UP * body.lift
	var room := host.nearest_room(start + stride, axis)
	# A wedge could otherwise throw the body aside.
	if (
		not room.is_finite() or room.distance_to(start) > 2.0 * stride.length()
		or stride == Vector3.ZERO
	):
		return 0.0
	return (room - start).dot(stride) / stride.length_squared()
