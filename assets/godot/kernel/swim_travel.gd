@tool
class_name SwimTravel
extends RefCounted
## Limits how fast the camera moves, so that it does not jump. The place that the camera should be
## in can change at once, as when a corner comes between it and the character. The camera then flies
## to the new place, round whatever is in the way. It cuts there only if it has no way out.
# It is generated from kernel/camera/travel.rs in swimlab's source.

## At its top speed, the camera flies the whole length of its arm in this many seconds.
const ARM_SECONDS := 0.3
## A camera that is still out of sight of its place after this many seconds is put there, so that
## none is left behind.
const MAX_LOST_SECONDS := 1.0
## One that has no way at all waits for this many seconds, since what shuts it in is often a prop
## that is passing.
const MAX_WAIT_SECONDS := 0.4
## The view tilts by at most this many degrees a second, or passing close by the head would snap it
## round.
const MAX_TILT_RATE := 90.0
## The flying camera's ball is this share of the arm's, since it often starts where the arm's ball
## touches a wall.
const BALL_SHARE := 0.6


## Moves the camera toward its [code]goal[/code] for [code]seconds[/code], and returns where it then
## is. [code]orbit[/code] is the arm's free end.
static func toward(travel: SwimCameraTravel, goal: Vector3, orbit: Vector3, subject: SwimSubject,
		seconds: float, host: SwimCameraHost) -> Vector3:
	var head := subject.head()
	var old_feet := subject.feet - subject.moved
	var from := old_feet + travel.position
	# The camera may always go as far as the arm's end has swung, and as far as the character has
	# moved.
	var arm := maxf(head.distance_to(orbit), subject.height)
	var share := minf(maxf(head.distance_to(from), head.distance_to(goal)) / arm, 1.0)
	var swing := orbit.distance_to(old_feet + travel.orbit) * share
	# Close to the character the same speed looks much faster, so the camera slows down within half
	# of its arm.
	var speed := maxf(arm * minf(2.0 * share, 1.0), subject.height) / ARM_SECONDS
	var max_step := swing + subject.moved.length() + speed * seconds

	var position := goal
	var waypoint := head
	if from.distance_to(goal) > max_step and travel.lost_time < MAX_LOST_SECONDS:
		waypoint = old_feet + travel.waypoint
		if host.is_in_solid(from):
			position = _way_out(subject, from, goal, max_step, host)
		else:
			waypoint = _next_waypoint(subject, from, waypoint, goal, host)
			if waypoint == from:
				waypoint = _long_way_round(subject, from, goal, host)
			if waypoint != from or travel.lost_time < MAX_WAIT_SECONDS:
				position = from + (waypoint - from).limit_length(max_step)
			# A cast can miss a prop that the ball already touches, so a way that seems clear may
			# lead into it.
			if position != goal and host.is_in_solid(position):
				position = _way_out(subject, from, goal, max_step, host)
	travel.lost_time = 0.0 if position == goal or waypoint == goal else travel.lost_time + seconds
	travel.position = position - subject.feet
	travel.orbit = orbit - subject.feet
	travel.waypoint = waypoint - subject.feet
	return position


## Turns the view toward its [code]wanted[/code] tilt, and returns the tilt that it then has. The
## tilt may always change as much as the player has changed the [code]pitch[/code], since it may be
## making up for that.
static func tilt_toward(travel: SwimCameraTravel, wanted: float, pitch: float,
		seconds: float) -> float:
	travel.tilt = SwimMath.approach(travel.tilt, wanted,
			MAX_TILT_RATE * seconds + absf(pitch - travel.pitch))
	travel.pitch = pitch
	return travel.tilt


## An open place that is [code]max_step[/code] from a camera which a prop has run over. With none,
## it is the [code]goal[/code].
static func _way_out(subject: SwimSubject, from: Vector3, goal: Vector3, max_step: float,
		host: SwimCameraHost) -> Vector3:
	var ahead := (goal - from).normalized()
	var right := SwimMath.horizontal_side(ahead)
	var up := SwimMath.side_toward(ahead, Vector3.UP)
	for forward: float in [1.0, 0.0]:
		for quarter in range(0, 4):
			var sine := sin(deg_to_rad(90.0 * float(quarter)))
			var cosine := cos(deg_to_rad(90.0 * float(quarter)))
			var place := (
				from + (ahead * forward + up * cosine + right * sine).normalized() * max_step
			)
			# A place with no way on from it could be behind a wall.
			if (
				not host.is_in_solid(place)
				and _next_waypoint(subject, place, place, goal, host) != place
			):
				return place
	return goal


## A place in sight of [code]from[/code] that has a way on to [code]goal[/code], for a camera in a
## nook. With none, it is [code]from[/code] itself.
static func _long_way_round(subject: SwimSubject, from: Vector3, goal: Vector3,
		host: SwimCameraHost) -> Vector3:
	var ahead := (goal - from).normalized()
	var right := SwimMath.horizontal_side(ahead)
	var up := SwimMath.side_toward(ahead, Vector3.UP)
	for heights: float in [0.5, 1.0, 2.0]:
		for eighth in range(0, 8):
			var sine := sin(deg_to_rad(45.0 * float(eighth)))
			var cosine := cos(deg_to_rad(45.0 * float(eighth)))
			var place := from + (up * cosine + right * sine) * (heights * subject.height)
			if (
				_is_clear(subject, from, place, host)
				and _next_waypoint(subject, place, place, goal, host) != place
			):
				return place
	return from


## The point to fly straight at, on the way to [code]goal[/code]. It is [code]from[/code] itself if
## the camera is shut in.
static func _next_waypoint(subject: SwimSubject, from: Vector3, last: Vector3, goal: Vector3,
		host: SwimCameraHost) -> Vector3:
	if _is_clear(subject, from, goal, host):
		return goal
	# The last waypoint starts as the place where the camera last saw the head, which leads round
	# most corners.
	var can_reach_last := (
		from.distance_to(last) > 0.01 * subject.height and _is_clear(subject, from, last, host)
	)
	if can_reach_last and _is_clear(subject, last, goal, host):
		return last
	var ahead := (goal - from).normalized()
	var right := SwimMath.horizontal_side(ahead)
	var up := SwimMath.side_toward(ahead, Vector3.UP)
	for heights: float in [0.2, 0.5, 1.0, 2.0]:
		for quarter in range(0, 4):
			var sine := sin(deg_to_rad(90.0 * float(quarter)))
			var cosine := cos(deg_to_rad(90.0 * float(quarter)))
			for along: float in [0.0, 0.5, 1.0]:
				var aside := (
					from.lerp(goal, along)
					+ (up * cosine + right * sine) * (heights * subject.height)
				)
				if _is_clear(subject, from, aside, host) and _is_clear(subject, aside, goal, host):
					return aside
	if can_reach_last:
		return last
	return subject.head() if _is_clear(subject, from, subject.head(), host) else from


static func _is_clear(subject: SwimSubject, from: Vector3, to: Vector3,
		host: SwimCameraHost) -> bool:
	return host.cast_ball(from, to, BALL_SHARE * SwimClearance.ball_radius(subject)) == 1.0
