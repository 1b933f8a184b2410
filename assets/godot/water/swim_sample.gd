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
