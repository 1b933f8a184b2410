@tool
class_name SwimMemory
extends RefCounted
## What the swim keeps between ticks.
# It is generated from kernel/swim/plan.rs in swimlab's source.

## It has reached the float line, and not left it.
var afloat := false
## The float line carried it in the last tick.
var is_carried := false
## It meant to go down in the last tick.
var dives := false
## How much of full input moved it in the last tick.
var effort := 0.0
## The speed that the last tick planned for it, which a wall may have taken away.
var planned_speed := 0.0
## How much of Idle Delay has passed.
var idle_time := 0.0
## How far through its stroke it is.
var stroke_phase := 0.0
