@tool
class_name SwimSwell
extends RefCounted
## The waves' surface over one place.
# It is generated from kernel/waves/swell.rs in swimlab's source.

## This ends a search that makes no progress, as at the cusp of a very steep crest.
const MAX_STEPS := 40

## Where the water that is here now lies at rest.
var rest := Vector2.ZERO
var height := 0.0
## The height's gradient along X and Z.
var slope := Vector2.ZERO


## The waves' surface over [code]place[/code].
static func swell_at(waves: Array[SwimGerstnerWave], place: Vector2, time: float) -> SwimSwell:
	var search := SwimSwellSearch.begin(place)
	for pass_index in range(0, MAX_STEPS):
		search.take(SwimDisplacement.at(waves, search.next_rest(), time))
		if search.is_done():
			break
	var new_swell := SwimSwell.new()
	new_swell.rest = search.best_rest
	new_swell.height = search.height
	new_swell.slope = search.slope
	return new_swell
