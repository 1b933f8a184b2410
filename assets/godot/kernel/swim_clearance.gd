@tool
class_name SwimClearance
extends RefCounted
## How far back from the character the camera can go, and still see it.
# It is generated from kernel/camera/clearance.rs in swimlab's source.

## The camera keeps this far from the ground, which is more than the near plane reaches.
const MARGIN := 0.2
## This bounds the search for falling water along a long arm.
const MAX_WATER_SAMPLES := 32.0


## How much of the way from [code]from[/code] to [code]to[/code] is clear of solids.
static func of_solids(subject: SwimSubject, from: Vector3, to: Vector3,
		host: SwimCameraHost) -> float:
	# The ball must start clear, wherever the capsule is.
	return host.cast_ball(from, to, minf(MARGIN, 0.7 * subject.radius))


## How much of its height over the head the camera can keep, to follow through a low tunnel rather
## than be pushed in.
static func of_roof(subject: SwimSubject, wanted: Vector3, host: SwimCameraHost) -> float:
	var head := subject.head()
	if of_solids(subject, head, wanted, host) == 1.0:
		return 1.0
	var level := SwimVectors.with_y(wanted, head.y)
	var reach := of_solids(subject, head, level, host)
	var least := 1.0
	for along: float in [0.0, 0.5, 0.95]:
		var place := head.lerp(level, along * reach)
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
