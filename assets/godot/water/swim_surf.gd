@tool
class_name SwimSurf
extends Resource
## How the tallest waves of a [SwimWater], its swells, turn and grow over the sea floor. swimlab
## bakes it for their lengths and directions. Their amplitudes can be changed here.

## Outside the grid, a sheltered wave has recovered half of its height after this many metres.
const RECOVERY := 300.0
const DEEP := 100.0

## The height of the still surface that it was baked for.
@export var level := 0.0
## The index of each swell among the water's waves.
@export var swells := PackedInt32Array()
## The lines of the grid.
@export var xs := PackedFloat32Array()
@export var zs := PackedFloat32Array()
## A layer for each swell: its wave vector, its lag in radians, and the factor on its height. The
## layers after those hold the depth, and then the least depth that each swell has crossed.
@export var field: Image


## Every layer at [param place], for a sea of these deep-water [param waves].
func read(place: Vector2, waves: Array[SwimGerstnerWave]) -> PackedColorArray:
	var inside := place.clamp(Vector2(xs[0], zs[0]), Vector2(xs[-1], zs[-1]))
	var cell := Vector2(_locate(xs, inside.x), _locate(zs, inside.y))
	var recovered := place.distance_to(inside) / (place.distance_to(inside) + RECOVERY)
	var layers := PackedColorArray()
	for layer in roundi(float(field.get_height()) / zs.size()):
		var value := SwimField.read(field, cell, layer, zs.size())
		var open_sea := Color(DEEP, DEEP, DEEP, DEEP)
		if layer < swells.size():
			var vector := waves[swells[layer]].direction * waves[swells[layer]].wavenumber
			open_sea = Color(vector.x, vector.y, value.b, 1.0)
		layers.append(value.lerp(open_sea, recovered))
	return layers


## Whether a sea of this many waves has every swell.
func fits(wave_count: int) -> bool:
	for swell in swells:
		if swell >= wave_count:
			return false
	return not swells.is_empty()


func _locate(lines: PackedFloat32Array, at: float) -> float:
	var line := clampi(lines.bsearch(at), 1, lines.size() - 1) - 1
	return line + clampf(inverse_lerp(lines[line], lines[line + 1], at), 0.0, 1.0)
