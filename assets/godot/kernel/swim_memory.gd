@tool
class_name SwimMemory
extends RefCounted
## What the swim keeps between ticks.
# It is generated from kernel/swim/plan.rs in swimlab's source.

## In the last tick the swimmer was on the float line, and meant to stay there.
var stayed_up := false
## The float line set the swimmer's height in the last tick, so rising water takes the swimmer with
## it.
var was_held_by_line := false
## The swimmer meant to go down in the last tick.
var dives := false
## How much of full input moved the swimmer in the last tick.
var effort := 0.0
## In the last tick a solid held the swimmer where it was.
var is_blocked := false
## Where a solid last held the swimmer, until it has got clear of that place.
var blocked_at := Vector3.ZERO
var has_blocked_at := false
## How many times faster the swimmer would have gone sideways in the last tick, had the bed not
## turned it upward.
var slope_gain := 1.0
## The upward speed that sliding up a wall gave the swimmer in the last tick.
var wall_lift := 0.0
## How much longer a flyer keeps the attitude that it was steered to.
var hold_time := 0.0
## How much of Idle Delay has passed.
var idle_time := 0.0
## How far the swimmer is through a stroke.
var stroke_phase := 0.0
