@tool
class_name SwimSea
extends RefCounted
## The waves of one [SwimWater] at the present time.

## For the shader, each wave's direction, wavenumber and present phase.
var shapes := PackedVector4Array()
## For the shader, each wave's amplitude, how far it moves water sideways, and its frequency.
var sizes := PackedVector3Array()

var _waves: Array[SwimGerstnerWave] = []
var _phases := PackedFloat64Array()
var _place := Vector2.INF
var _swell: SwimSwell


func set_time(waves: Array[SwimWave], gravity: float, time: float) -> void:
	_place = Vector2.INF
	_waves.clear()
	for wave in waves:
		if wave != null:
			_waves.append(
				SwimGerstnerWave.create(
					wave.wavelength,
					wave.amplitude,
					wave.direction,
					wave.steepness,
					wave.phase,
					gravity
				)
			)
	SwimGerstnerWave.limit_steepness(_waves, 1.0)
	_phases.clear()
	shapes.clear()
	sizes.clear()
	for wave in _waves:
		var phase := fposmod(wave.angle(Vector2.ZERO, time), TAU)
		_phases.append(phase)
		shapes.append(Vector4(wave.direction.x, wave.direction.y, wave.wavenumber, phase))
		sizes.append(Vector3(wave.amplitude, wave.sideways, wave.frequency))


## The surface over [param place]. The waves are shifted to have their origin there, since vectors
## have too little precision for the search far from it.
func swell_at(place: Vector2) -> SwimSwell:
	if place != _place:
		_place = place
		for index in _waves.size():
			var wave := _waves[index]
			wave.phase = _phases[index] + wave.wavenumber * wave.direction.dot(place)
		_swell = SwimSwell.swell_at(_waves, Vector2.ZERO, 0.0)
	return _swell


## The velocity of the water [param depth] under the surface over [param place].
func velocity_at(place: Vector2, depth: float) -> Vector3:
	return SwimGerstnerWave.orbital_velocity(_waves, swell_at(place).rest, depth, 0.0)
