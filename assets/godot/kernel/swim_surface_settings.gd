@tool
class_name SwimSurfaceSettings
extends RefCounted
## The values of the tuning that the rules read, in metres.
# It is generated from kernel/swim/settings.rs in swimlab's source.

var max_speed := 0.0
var has_max_speed := false
var acceleration := 0.0
var has_acceleration := false
var friction := 0.0
var has_friction := false
var turn_rate := 0.0
var has_turn_rate := false
var steering := "view"
var has_steering := false
