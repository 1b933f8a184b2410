@tool
class_name SwimSwell
extends RefCounted
## The waves' surface over one place.
# It is generated from kernel/waves/swell.rs in swimlab's source.

## The search ends once it is this near to the place, in metres.
const TOLERANCE := 1e-5
## This ends a search that makes no progress, as at the cusp of a very steep crest.
const MAX_STEPS := 40

## Where the water that is here now lies at rest.
var rest := Vector2.ZERO
var height := 0.0
## The height's gradient along X and Z.
var slope := Vector2.ZERO


## Finds the water that is over [code]place[/code] by Newton's method, shortening any step that does
## not help.
static func swell_at(waves: Array[SwimGerstnerWave], place: Vector2, time: float) -> SwimSwell:
	var best_rest := place
	var moved := SwimDisplacement.at(waves, best_rest, time)
	var miss := moved.sideways
	var stride := 1.0
	for pass_index in range(0, MAX_STEPS):
		if miss.length_squared() < TOLERANCE * TOLERANCE:
			break
		var trial_rest := best_rest - moved.unstretch(miss) * stride
		var trial := SwimDisplacement.at(waves, trial_rest, time)
		var trial_miss := trial_rest - place + trial.sideways
		if trial_miss.length_squared() < miss.length_squared():
			best_rest = trial_rest
			moved = trial
			miss = trial_miss
			stride = 1.0
		else:
			stride *= 0.25
	var new_swell := SwimSwell.new()
	new_swell.rest = best_rest
	new_swell.height = moved.height
	new_swell.slope = moved.unstretch(moved.height_gradient)
	return new_swell
