@tool
class_name SwimProfile
extends RefCounted
## The camera's values that can differ under water.
# It is generated from kernel/camera/settings.rs in swimlab's source.

var distance := 0.0
var lag := 0.0
var field_of_view := 0.0
var offset := Vector2.ZERO
