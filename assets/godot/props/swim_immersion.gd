class_name SwimImmersion
extends RefCounted
## How a [SwimHull] lies in the water, in the body's own axes.

var volume := 0.0
## The mass of the fluid that it displaces, and that mass times its centre.
var displaced := 0.0
var moment := Vector3.ZERO
## Its cross-section at the surface, and the second moments of that, each times the density.
var area := 0.0
var rocking := Vector3.ZERO


## A negative [param density] takes away what an earlier cut has added.
func add(part: float, part_moment: Vector3, density: float) -> void:
	volume += part * signf(density)
	displaced += part * density
	moment += part_moment * density
