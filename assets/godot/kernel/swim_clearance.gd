@tool
class_name SwimClearance
extends RefCounted
## How far back from the character the camera can go, and still see it. Each answer is a share of
## the camera's arm, from 0 at the character's head to 1 at the place that is wanted.
# It is generated from kernel/camera/clearance.rs in swimlab's source.

## The camera keeps this far from the ground, which is more than the near plane reaches.
const MARGIN := 0.2
## This bounds the search for falling water along a long arm.
const MAX_WATER_SAMPLES := 32.0
## A post or a bar up to this thick, in metres, may pass in front of the camera. For a small
## character it is less.
const THIN := 0.3
## Behind this many thin things, the next counts as a wall.
const MAX_THIN_THINGS := 3
## A thing's width is measured in this many lanes, which together are as wide as the widest thin
## thing.
const LANES := 16


## How much of the way from [code]from[/code] to [code]to[/code] is clear of solids.
static func of_solids(subject: SwimSubject, from: Vector3, to: Vector3,
		host: SwimCameraHost) -> float:
	return host.cast_ball(from, to, ball_radius(subject))


## The radius of the ball that is cast along the arm. It fits inside the capsule, so that it always
## starts clear.
static func ball_radius(subject: SwimSubject) -> float:
	return minf(MARGIN, 0.7 * subject.radius)


## How much of the way from [code]from[/code] to [code]to[/code] is clear of all but thin things,
## which must not make the camera jump.
static func of_walls(subject: SwimSubject, from: Vector3, to: Vector3,
		host: SwimCameraHost) -> float:
	var length := from.distance_to(to)
	var ahead := (to - from).normalized()
	# The ball is past a thin thing after this far.
	var width := (
		THIN * minf(subject.height / SwimBody.USUAL_HEIGHT, 1.0) + 2.0 * ball_radius(subject)
	)
	var start := 0.0
	var clear := of_solids(subject, from, to, host)
	for pass_index in range(0, MAX_THIN_THINGS):
		if clear >= 1.0:
			return 1.0
		# The way past ends at the camera, which is how a camera that would be in the thing is
		# found.
		var past := minf(clear + width / length, 1.0)
		var near := from.lerp(to, maxf(clear - width / length, start))
		var far := from.lerp(to, past)
		var side := SwimMath.horizontal_side(ahead)
		if (
			not _is_thin(subject, near, far, side * width, host)
			and not _is_thin(subject, near, far, SwimMath.side_toward(ahead, Vector3.UP) * width,
			host)
		):
			return clear
		start = past
		clear = past + (1.0 - past) * of_solids(subject, far, to, host)
	return clear


## Whether what lies between [code]near[/code] and [code]far[/code] can be passed on both sides,
## along lines no further apart than [code]across[/code].
static func _is_thin(subject: SwimSubject, near: Vector3, far: Vector3, across: Vector3,
		host: SwimCameraHost) -> bool:
	# Most walls are ruled out by a few casts.
	for side: float in [1.0, -1.0]:
		if (
			of_solids(subject, near + across * side, far + across * side, host) < 1.0
			and of_solids(subject, near + across * (0.7 * side), far + across * (0.7 * side),
			host) < 1.0 and of_solids(subject, near + across * (0.3 * side),
			far + across * (0.3 * side), host) < 1.0
		):
			return false
	# Measuring the whole width gives the same answer wherever the line crosses the thing.
	var blocked_lanes := 0
	for side: float in [1.0, -1.0]:
		var aside := Vector3.ZERO
		for lane in range(1, LANES + 1):
			aside = across * (side * float(lane) / float(LANES))
			if of_solids(subject, near + aside, far + aside, host) == 1.0:
				break
			blocked_lanes += 1
			if blocked_lanes >= LANES:
				return false
		# The nearest open lane is used, so that the next post of a row is not in the way.
		if (
			of_solids(subject, near, near + aside, host) < 1.0
			or of_solids(subject, far + aside, far, host) < 1.0
		):
			return false
	return true


## How much of its height over the [code]head[/code] the camera can keep, to follow through a low
## tunnel rather than be pushed in.
static func of_roof(subject: SwimSubject, head: Vector3, wanted: Vector3,
		host: SwimCameraHost) -> float:
	if of_walls(subject, head, wanted, host) == 1.0:
		return 1.0
	var behind := SwimVectors.with_y(wanted, head.y)
	var reach := of_solids(subject, head, behind, host)
	var least := 1.0
	for along: float in [0.0, 0.5, 0.95]:
		var place := head.lerp(behind, along * reach)
		var share := of_solids(subject, place, SwimVectors.with_y(place, wanted.y), host)
		if share < 1.0:
			least = minf(0.95 * share, least)
	return least


## How much of the way from a dry [code]head[/code] to [code]wanted[/code] comes before a waterfall,
## or any sheet of water with air behind it.
static func of_falling_water(head: Vector3, wanted: Vector3, host: SwimCameraHost) -> float:
	if not host.may_have_hanging_water(head, wanted) or host.is_under_still_water(head):
		return 1.0
	var length := head.distance_to(wanted)
	var count := clampf(ceilf(length / MARGIN), 1.0, MAX_WATER_SAMPLES)
	var wet := 0.0
	for index in range(1, int(count) + 1):
		var share := float(index) / count
		var point := head.lerp(wanted, share)
		var is_wet := host.is_under_still_water(point)
		var enters := is_wet and wet == 0.0
		if enters:
			wet = share
		if (
			(enters and SwimSensor.is_waterfall(host.still_normal(point)))
			or (wet > 0.0 and not is_wet)
		):
			return maxf(_last_dry_share(head, wanted, wet - 1.0 / count, wet, host)
					- MARGIN / length, 0.0)
	return 1.0


## Finds the edge of the water between two shares of the way, by bisection.
static func _last_dry_share(head: Vector3, wanted: Vector3, known_dry: float, known_wet: float,
		host: SwimCameraHost) -> float:
	var dry := known_dry
	var wet := known_wet
	for pass_index in range(0, 8):
		var middle := (dry + wet) / 2.0
		if host.is_under_still_water(head.lerp(wanted, middle)):
			wet = middle
		else:
			dry = middle
	return dry
