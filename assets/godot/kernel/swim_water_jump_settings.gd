@tool
class_name SwimWaterJumpSettings
extends RefCounted
## The values of the tuning that the rules read, in metres.
# It is generated from kernel/moves/water_jump.rs in swimlab's source.

var speed := 0.0
var depth := 0.0
var buffer := 0.0
