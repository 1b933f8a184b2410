@tool
class_name SwimSwellSearch
extends RefCounted
## Finds the water that is over a place by Newton's method, shortening any step that does not help.
# It is generated from kernel/waves/swell_search.rs in swimlab's source.

## The search ends once it is this near to the place, in metres.
const TOLERANCE := 1e-5

var place := Vector2.ZERO
## The best answer so far.
var best_rest := Vector2.ZERO
var height := 0.0
var slope := Vector2.ZERO
## How far that water is from the place, and the move of its rest place that should mend that.
var miss := Vector2.ZERO
var correction := Vector2.ZERO


static func begin(sought: Vector2) -> SwimSwellSearch:
	var new_search := SwimSwellSearch.new()
	new_search.place = sought
	new_search.best_rest = sought
	new_search.miss = Vector2(1.0, 0.0) * 1e9
	return new_search


func is_done() -> bool:
	return miss.length_squared() < TOLERANCE * TOLERANCE


## The rest place to try next.
func next_rest() -> Vector2:
	return best_rest - correction


## Takes the [code]trial[/code] of how the waves move that place, if it comes nearer than any
## before.
func take(trial: SwimDisplacement) -> void:
	var trial_rest := next_rest()
	var trial_miss := trial_rest - place + trial.sideways
	if trial_miss.length_squared() < miss.length_squared():
		best_rest = trial_rest
		height = trial.height
		slope = trial.unstretch(trial.height_gradient)
		miss = trial_miss
		correction = trial.unstretch(trial_miss)
	else:
		correction *= 0.25
