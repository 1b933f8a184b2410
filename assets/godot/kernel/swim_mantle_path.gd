@tool
class_name SwimMantlePath
extends RefCounted
## The way that one climb takes.
# It is generated from kernel/moves/mantle.rs in swimlab's source.

## The share of a climb, from its start, in which the body rises.
const RISING := 0.72
## The share of a climb, up to its end, in which the body goes over the edge.
const CROSSING := 0.4

## Where the feet left the water.
var from := Vector3.ZERO
## Where they will stand.
var to := Vector3.ZERO
## How much further than one radius past the edge the climb ends, as it does to clear a rim.
var overshoot := 0.0
## How much of the climb is done.
var progress := 0.0


## Where the feet are at this [code]share[/code] of the climb: up first, and then over the edge.
func place_at(share: float) -> Vector3:
	var crossed := SwimMath.smoothstep((share - (1.0 - CROSSING)) / CROSSING)
	var place := SwimMath.horizontal(from).lerp(SwimMath.horizontal(to), crossed)
	return SwimMath.at_height(place, lerpf(from.y, to.y, SwimMath.smoothstep(share / RISING)))


## Whether a capsule of this [code]radius[/code] has room all the way, and to stand at the end.
func has_room(radius: float, host: SwimHost) -> bool:
	if not host.has_room_to_stand(to):
		return false
	# The places are half a radius apart, where a smooth step is half as fast again as its mean.
	var way := to - from
	var longest := maxf(absf(way.y) / RISING, SwimMath.horizontal(way).length() / CROSSING)
	var places := ceilf(3.0 * longest / radius)
	for index in range(1, int(places)):
		if not host.nearest_room(place_at(float(index) / places), Vector3.UP).is_finite():
			return false
	return true
