@tool
class_name SwimWaterReading
extends RefCounted
## The engine's one look at the water around the character in each tick.
# It is generated from kernel/body.rs in swimlab's source.

## The wet share of the line from the feet to standing height.
var immersion := 0.0
## The height of the surface over the highest wet point, or under the feet.
var surface := 0.0
var has_surface := false
var normal := Vector3.ZERO
## The water's depth, from the surface to the floor.
var depth := 0.0
## The current and the waves, at the middle of the wet part.
var velocity := Vector3.ZERO
## The push of jets, in newtons for each submerged cubic metre.
var stream_force := Vector3.ZERO
## The fluid's density and friction, relative to fresh water.
var density := 0.0
var friction := 0.0
var is_waterfall := false
