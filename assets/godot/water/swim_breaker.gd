@tool
class_name SwimBreaker
extends RefCounted
## Turns deep-water waves into those at one place near a shore, where they grow and break.

## The greatest amplitude for each metre of depth, and that of a wave which has crossed a shallow.
const BREAKER := 0.39
const REFORMED := 0.45
## The waves that are no swells may take this share of the height that the depth can hold.
const CHOP_SHARE := 0.4
## The ratio of the second harmonic to the first, which gives a breaker its steep face.
const LEAN := 0.4
## White water travels at this share of its wave's speed, and reaches at least this deep.
const SURGE := 0.6
const ROLLER_DEPTH := 1.3
## Waves run up the beach as if the water were this deep.
const SWASH_DEPTH := 0.3

var _depth := 1.0
var _wavenumber := 1.0
var _surge := Vector2.ZERO
var _roller_depth := ROLLER_DEPTH


## Changes [param waves], whose origin is at [param place]. The last becomes the breaker's face.
func shoal(waves: Array[SwimGerstnerWave], surf: SwimSurf, place: Vector2, level: float) -> void:
	var layers := surf.read(place, waves)
	var count := surf.swells.size()
	var tide := level - surf.level
	_depth = maxf(layers[count].r + tide, SWASH_DEPTH)
	var limit := BREAKER * _depth - _calm_chop(waves, surf, minf(layers[0].a, 1.0))

	# The swells sum to one wave, whose height rises and falls in sets.
	var sum := Vector2.ZERO
	var vector := Vector2.ZERO
	var frequency := 0.0
	var energy := SwimMath.EPSILON
	for swell in count:
		var wave := waves[surf.swells[swell]]
		var shallowest: float = layers[count + ((swell + 1) >> 2)][(swell + 1) & 3]
		_refract(wave, layers[swell], REFORMED * maxf(shallowest + tide, SWASH_DEPTH))
		var weight := wave.amplitude * wave.amplitude
		sum += Vector2.from_angle(wave.phase) * wave.amplitude
		vector += wave.direction * wave.wavenumber * weight
		frequency += wave.frequency * weight
		energy += weight
	vector /= energy
	frequency /= energy
	_wavenumber = maxf(vector.length(), SwimMath.VECTOR_EPSILON)
	_roller_depth = maxf(ROLLER_DEPTH, 1.5 * limit)

	var fullness := sum.length() / limit
	var lean := LEAN * smoothstep(0.5, 1.0, fullness)
	var crest := 1.0 + 2.0 * lean * lean / (1.0 + 1.2 * lean)
	var scale := 1.0 / maxf(fullness * crest, 1.0)
	for swell in surf.swells:
		waves[swell].amplitude *= scale
		waves[swell].sideways *= scale
	var face := waves[-1]
	face.direction = vector / _wavenumber
	face.wavenumber = 2.0 * _wavenumber
	face.frequency = 2.0 * frequency
	face.phase = 2.0 * sum.angle() - PI / 2.0
	face.amplitude = lean * scale * sum.length()
	SwimGerstnerWave.limit_steepness(waves, 1.0)

	# A breaker is white from the foot of its face to a little behind its crest.
	var white := smoothstep(0.95, 1.1, fullness) * smoothstep(-0.9, 0.5, sum.angle())
	white *= 1.0 - smoothstep(1.2, 1.6, sum.angle())
	_surge = vector * (SURGE * white * frequency / (_wavenumber * _wavenumber))


## What the floor and the white water make of the waves' [param orbit], this far [param under] them.
func velocity(orbit: Vector3, under: float) -> Vector3:
	var here := exp(-2.0 * _wavenumber * maxf(_depth - under, 0.0))
	var at_surface := exp(-2.0 * _wavenumber * _depth)
	var level := (1.0 + here) / (1.0 + at_surface)
	var surge := _surge * smoothstep(0.0, 1.0, 2.0 - 2.0 * under / _roller_depth)
	var flattened := orbit * Vector3(level, (1.0 - here) / (1.0 - at_surface), level)
	return flattened + Vector3(surge.x, 0.0, surge.y)


## Lowers the waves that are no swells, and returns the sum of their amplitudes.
func _calm_chop(waves: Array[SwimGerstnerWave], surf: SwimSurf, exposure: float) -> float:
	var height := SwimMath.EPSILON
	for index in waves.size() - 1:
		height += 0.0 if index in surf.swells else waves[index].amplitude
	var scale := exposure * minf(CHOP_SHARE * BREAKER * _depth / height, 1.0)
	for index in waves.size() - 1:
		if index not in surf.swells:
			waves[index].amplitude *= scale
			waves[index].sideways *= scale
	return height * scale


func _refract(wave: SwimGerstnerWave, baked: Color, max_amplitude: float) -> void:
	var vector := Vector2(baked.r, baked.g)
	var steepness := wave.sideways / maxf(wave.amplitude, SwimMath.EPSILON)
	wave.amplitude = minf(wave.amplitude * baked.a, max_amplitude)
	# Over a floor the water moves in ellipses, which sharpens the crests.
	wave.sideways = wave.amplitude * steepness * maxf(vector.length() / wave.wavenumber, 1.0)
	wave.direction = vector.normalized()
	wave.wavenumber = vector.length()
	wave.phase += baked.b
