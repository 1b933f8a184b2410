@tool
class_name SwimLookAhead
extends RefCounted
## Predicts what will be in the camera's way, so that it can ease in beforehand and need not jump.
# It is generated from kernel/camera/look_ahead.rs in swimlab's source.

## The camera starts to come in this many seconds before the character's motion would put a wall in
## its way.
const SECONDS := 0.5
## A predicted move that is shorter than this, in metres, counts as none.
const MIN_SHIFT := 0.2
## The camera is not told the world's gravity, and this is near enough to guess the top of a jump.
const USUAL_GRAVITY := 9.81
## The way ahead is tried for a narrow tunnel at this many places.
const TUNNEL_SAMPLES := 5
## The camera comes within this many heights of a crawler who is leaving a tunnel, or the lintel
## would snatch it in.
const MOUTH_DISTANCE := 0.3


## How far the character is about to move.
static func coming_shift(subject: SwimSubject, host: SwimCameraHost) -> Vector3:
	var way := subject.velocity * SECONDS
	if subject.is_airborne and way.y > 0.0:
		way.y = minf(way.y, subject.velocity.y * subject.velocity.y / (2.0 * USUAL_GRAVITY))
	if way.length() < MIN_SHIFT:
		return Vector3.ZERO
	# It stops short of what it would run into, so that the next ball starts clear.
	var head := subject.head()
	var shift := way * (0.9 * SwimClearance.of_solids(subject, head, head + way, host))

	# A floor or a roof stops the rest of the body before it stops the head.
	var direction := 1.0 if shift.y > 0.0 else -1.0
	var extent := subject.above_head if shift.y > 0.0 else subject.below_head
	var needed := extent - SwimClearance.ball_radius(subject)
	var share := SwimClearance.of_solids(subject, head + shift,
			head + shift + Vector3.UP * (direction * needed), host)
	return SwimVectors.with_y(shift, direction * maxf(absf(shift.y) - needed * (1.0 - share), 0.0))


## How much of the way to [code]wanted[/code] will be clear once the character has moved by
## [code]shift[/code].
static func room(subject: SwimSubject, shift: Vector3, wanted: Vector3,
		host: SwimCameraHost) -> float:
	var head := subject.head()
	# A narrow tunnel may bend at any moment, so the camera keeps close in one.
	var close := minf(subject.height / head.distance_to(wanted), 1.0)
	var allowed := 1.0 - (1.0 - close) * _narrowness(subject, shift, wanted, host)
	if shift == Vector3.ZERO:
		return allowed
	if subject.is_crawling and _will_stand_up_hidden(subject, shift, wanted, host):
		return minf(MOUTH_DISTANCE * subject.height / head.distance_to(wanted), allowed)
	return minf(SwimClearance.of_walls(subject, head + shift, wanted + shift, host), allowed)


## This is 1 while a lying character is in a narrow tunnel, and rises from 0 as its
## [code]shift[/code] takes it into one.
static func _narrowness(subject: SwimSubject, shift: Vector3, wanted: Vector3,
		host: SwimCameraHost) -> float:
	if not subject.is_lying:
		return 0.0
	var side := SwimMath.horizontal_side(wanted - subject.head()) * (subject.height / 2.0)
	for index in range(0, TUNNEL_SAMPLES):
		var share := float(index) / float(TUNNEL_SAMPLES)
		var place := subject.head() + shift * share
		if (
			SwimClearance.of_walls(subject, place, place + side, host) < 1.0
			and SwimClearance.of_walls(subject, place, place - side, host) < 1.0
		):
			return 1.0 - share
	return 0.0


## Whether a crawler will have room to stand once it has gone on by [code]shift[/code], while a roof
## would hide it if it stood now.
static func _will_stand_up_hidden(subject: SwimSubject, shift: Vector3, wanted: Vector3,
		host: SwimCameraHost) -> bool:
	var head := subject.head()
	var rise := Vector3.UP * (subject.stature - 2.0 * subject.radius)
	if SwimClearance.of_solids(subject, head + shift, head + shift + rise, host) < 1.0:
		return false
	return (
		SwimClearance.of_solids(subject, head, head + rise, host) < 1.0
		or SwimClearance.of_walls(subject, head + rise, wanted, host) < 1.0
	)
