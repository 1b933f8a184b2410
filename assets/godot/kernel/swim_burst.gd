@tool
class_name SwimBurst
extends RefCounted
## One dash.
# It is generated from kernel/moves/dash.rs in swimlab's source.

## The time since it started.
var age := 0.0
## How much longer it holds its speed.
var time_left := 0.0
## How many links of a chain count toward it.
var links := 0
## The way that it is going, through the water.
var direction := Vector3.ZERO
