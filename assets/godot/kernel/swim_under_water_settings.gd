@tool
class_name SwimUnderWaterSettings
extends RefCounted
## The values of the tuning that the rules read, in metres.
# It is generated from kernel/camera/settings.rs in swimlab's source.

var distance := 0.0
var has_distance := false
var lag := 0.0
var has_lag := false
var field_of_view := 0.0
var has_field_of_view := false
var offset := Vector2.ZERO
var has_offset := false
