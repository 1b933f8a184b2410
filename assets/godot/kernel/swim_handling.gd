@tool
class_name SwimHandling
extends RefCounted
## The values that can differ between the surface and under water, for one of the two.
# It is generated from kernel/swim/plan.rs in swimlab's source.

var max_speed := 0.0
var acceleration := 0.0
var friction := 0.0
var turn_rate := 0.0
var steering := "view"
