@tool
class_name SwimDisplacement
extends RefCounted
## How the waves move the water that rests at one place.
# It is generated from kernel/waves/displacement.rs in swimlab's source.

var sideways := Vector2.ZERO
var height := 0.0
var height_gradient := Vector2.ZERO
## How the moved place changes as the rest place moves along X, and along Z.
var stretch_x := Vector2.ZERO
var stretch_z := Vector2.ZERO


static func at(waves: Array[SwimGerstnerWave], rest: Vector2, time: float) -> SwimDisplacement:
	var total := SwimDisplacement.new()
	total.stretch_x = Vector2(1.0, 0.0)
	total.stretch_z = Vector2(0.0, 1.0)
	for wave: SwimGerstnerWave in waves:
		var sine := sin(wave.angle(rest, time))
		var cosine := cos(wave.angle(rest, time))
		var squeeze := wave.sideways * wave.wavenumber * cosine
		total.sideways -= wave.direction * (wave.sideways * sine)
		total.height += wave.amplitude * cosine
		total.height_gradient -= wave.direction * (wave.amplitude * wave.wavenumber * sine)
		total.stretch_x -= wave.direction * wave.direction.x * squeeze
		total.stretch_z -= wave.direction * wave.direction.y * squeeze
	return total


## The move of the rest place that gives this [code]change[/code] in the moved place.
func unstretch(change: Vector2) -> Vector2:
	# At a total steepness of 1 a crest is a cusp, where the stretch has no inverse.
	var along_x := stretch_x + Vector2(1.0, 0.0) * 1e-6
	var along_z := stretch_z + Vector2(0.0, 1.0) * 1e-6
	var scale := 1.0 / (along_x.x * along_z.y - along_x.y * along_z.x)
	var for_x := Vector2(along_z.y * scale, along_x.y * -scale)
	var for_z := Vector2(along_z.x * -scale, along_x.x * scale)
	return for_x * change.x + for_z * change.y
