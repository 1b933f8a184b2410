class_name SwimInput
extends SwimButtons
## What the player holds in one tick. Its buttons are those of [SwimButtons].

## Right and forward, each from -1 to 1.
var move := Vector2.ZERO
## Of the view, in degrees. A heading of 0 is +Z, and 90 is +X.
var heading := 0.0
## Of the view, in degrees upward.
var pitch := 0.0
## From -1 to 1. It rolls a flyer to its right.
var roll := 0.0
