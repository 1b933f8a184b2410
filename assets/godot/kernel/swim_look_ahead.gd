@tool
class_name SwimLookAhead
extends RefCounted
## Predicts what will be in the camera's way, so that it can ease in beforehand and need not jump.
# It is generated from kernel/camera/look_ahead.rs in swimlab's source.

## The camera starts to come in this many seconds before the character's motion would put a wall in
## its way.
const LOOK_AHEAD_TIME := 0.5
## A predicted move that is shorter than this, in metres, counts as none.
const MIN_SHIFT := 0.2
## The camera is not told the world's gravity, and this is near enough to guess the course of a jump
## or a fall.
const USUAL_GRAVITY := 9.81
## The way ahead is tried at this many places, since a lintel or a ledge is in the way for only a
## part of it.
const SAMPLES := 5
## The prediction goes this share of the way to what the head would run into, so that the next ball
## starts clear.
const STOP_SHORT := 0.9
## The camera comes within this many heights of a crawler who is leaving a tunnel, or the lintel
## would snatch it in.
const MOUTH_DISTANCE := 0.3
## In a narrow tunnel the camera is one height away, and it comes within this many as a bend draws
## near.
const BEND_DISTANCE := 0.4


## How far the character is about to move.
static func predicted_shift(subject: SwimSubject, host: SwimCameraHost) -> Vector3:
	var way := subject.velocity * LOOK_AHEAD_TIME
	if subject.is_airborne and way.y > 0.0:
		way.y = minf(way.y, subject.velocity.y * subject.velocity.y / (2.0 * USUAL_GRAVITY))
	elif subject.is_airborne:
		way.y -= USUAL_GRAVITY * LOOK_AHEAD_TIME * LOOK_AHEAD_TIME / 2.0
	if way.length() < MIN_SHIFT:
		return Vector3.ZERO
	var head := subject.head()
	var shift := way * (STOP_SHORT * SwimClearance.of_solids(subject, head, head + way, host))
	return SwimVectors.with_y(shift, _rise_that_fits(subject, shift, host))


## The upward part of the head's [code]shift[/code], shortened where a floor or a roof would stop
## the rest of the body first.
static func _rise_that_fits(subject: SwimSubject, shift: Vector3, host: SwimCameraHost) -> float:
	var head := subject.head()
	var direction := 1.0 if shift.y > 0.0 else -1.0
	var extent := subject.above_head if shift.y > 0.0 else subject.below_head
	var needed := extent - SwimClearance.ball_radius(subject)
	var share := SwimClearance.of_solids(subject, head + shift,
			head + shift + Vector3.UP * (direction * needed), host)
	return direction * maxf(absf(shift.y) - needed * (1.0 - share), 0.0)


## The least of its height over the head that a roof will leave the camera, while the character
## moves by [code]shift[/code].
static func headroom(subject: SwimSubject, shift: Vector3, wanted: Vector3,
		host: SwimCameraHost) -> float:
	var least := 1.0
	var samples := _sample_count(shift)
	for index in range(1, samples + 1):
		var part := shift * (float(index) / float(samples))
		least = minf(SwimClearance.of_roof(subject, subject.head() + part, wanted + part, host),
				least)
	return least


## The least of the way to [code]wanted[/code] that will be clear, while the character moves by
## [code]shift[/code].
static func room(subject: SwimSubject, shift: Vector3, wanted: Vector3,
		host: SwimCameraHost) -> float:
	var head := subject.head()
	var allowed := _tunnel_room(subject, shift, wanted, host)
	if (
		subject.is_crawling and shift != Vector3.ZERO
		and _will_stand_up_hidden(subject, shift, wanted, host)
	):
		return minf(MOUTH_DISTANCE * subject.height / head.distance_to(wanted), allowed)
	var least := allowed
	var samples := _sample_count(shift)
	for index in range(1, samples + 1):
		var part := shift * (float(index) / float(samples))
		least = minf(SwimClearance.of_walls(subject, head + part, wanted + part, host), least)
	return least


## The share of its arm that the camera keeps in a narrow tunnel. It stays close, since a bend would
## hide the character.
static func _tunnel_room(subject: SwimSubject, shift: Vector3, wanted: Vector3,
		host: SwimCameraHost) -> float:
	var narrow := _narrowness(subject, shift, wanted, host)
	if narrow == 0.0:
		return 1.0
	var head := subject.head()
	# A weaving swimmer heads for a wall, and a sloping tunnel blocks the level view. A bend does
	# both.
	var way := subject.velocity * LOOK_AHEAD_TIME
	var view := SwimMath.look_vector(Vector2(subject.look.x, 0.0)) * way.length()
	var open_way := SwimClearance.of_solids(subject, head, head + way, host)
	var straight := maxf(SwimClearance.of_solids(subject, head, head + view, host), open_way)
	# The easing lags, so it aims to be in by the time that the bend is half as far away.
	var heights := lerpf(BEND_DISTANCE, 1.0, maxf(2.0 * straight - 1.0, 0.0))
	var close := minf(heights * subject.height / head.distance_to(wanted), 1.0)
	return 1.0 - (1.0 - close) * narrow


## This is 1 while a lying character is in a narrow tunnel, and rises from 0 as its
## [code]shift[/code] takes it into one.
static func _narrowness(subject: SwimSubject, shift: Vector3, wanted: Vector3,
		host: SwimCameraHost) -> float:
	if not subject.is_lying:
		return 0.0
	var side := SwimMath.horizontal_side(wanted - subject.head()) * (subject.height / 2.0)
	for index in range(0, _sample_count(shift)):
		var share := float(index) / float(SAMPLES)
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


## How many places to try along [code]shift[/code]. At rest they would all be the same.
static func _sample_count(shift: Vector3) -> int:
	return 1 if shift == Vector3.ZERO else SAMPLES
