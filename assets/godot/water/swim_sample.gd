class_name SwimSample
extends RefCounted
## The water at or under a point. For still, deep water, set only [member height].

## Of the surface.
var height := 0.0
## The height at which this water ends.
var bottom := -INF
var normal := Vector3.UP
## How much of the height is waves.
var wave_height := 0.0
## The normal without waves. Water that is steeper than 60 degrees is a waterfall.
var still_normal := Vector3.UP
## The current.
var flow := Vector3.ZERO
## The current and the waves' motion at the point.
var velocity := Vector3.ZERO
## In kg/L.
var density := 1.0
## Multiplies the swimmer's Friction.
var friction := 1.0
## Newtons for each submerged cubic metre.
var stream_force := Vector3.ZERO
## What the view is tinted with under it.
var color := Color(0.03, 0.36, 0.47)
## How far can be seen under it, in metres.
var visibility := 18.0
## The node that it comes from, if any.
var fluid: SwimFluid
## Where another fluid lies on this one, the height at which they meet.
var layer_top := INF
## The share of the waves that is left here.
var wave_share := 1.0
## Its share of the surface, where it blends into water of lower priority.
var blend := 1.0
## It is a river that has run into another here, and gives way to it.
var has_merged := false


func holds(y: float) -> bool:
	return bottom <= y and y <= height
