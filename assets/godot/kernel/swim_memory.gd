@tool
class_name SwimMemory
extends RefCounted
## What the swim keeps between ticks.
# It is generated from kernel/swim/plan.rs in swimlab's source.

## It has reached the float line, and not left it.
var afloat := false
## How much of Idle Delay has passed.
var idle_time := 0.0
## How far through its stroke it is.
var stroke_phase := 0.0
