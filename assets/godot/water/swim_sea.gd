@tool
class_name SwimSea
extends RefCounted
## The waves of one [SwimWater] at the present time.

## For the shader, each wave's direction, wavenumber and present phase.
var shapes := PackedVector4Array()
## For the shader, each wave's amplitude, how far it moves water sideways, and its frequency.
var sizes := PackedVector3Array()

var _waves: Array[SwimGerstnerWave] = []
## The waves at the place that was last asked about, with their origin there. Vectors have too
## little precision for the search far from the origin.
var _local: Array[SwimGerstnerWave] = []
## That place with its smoothing, and the surface over it.
var _asked := Vector3.INF
var _swell: SwimSwell
var _breaker := SwimBreaker.new()
var _is_shoaled := false


func set_time(waves: Array[SwimWave], gravity: float, time: float) -> void:
	_asked = Vector3.INF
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
	shapes.clear()
	sizes.clear()
	for wave in _waves:
		wave.phase = fposmod(wave.angle(Vector2.ZERO, time), TAU)
		shapes.append(Vector4(wave.direction.x, wave.direction.y, wave.wavenumber, wave.phase))
		sizes.append(Vector3(wave.amplitude, wave.sideways, wave.frequency))


## The surface over [param place], averaged over a radius of [param smoothing]. It feels the
## [param surf], if there is one, with the still water at [param level].
func swell_at(place: Vector2, smoothing: float, surf: SwimSurf, level: float) -> SwimSwell:
	var asked := Vector3(place.x, place.y, smoothing)
	if asked == _asked:
		return _swell
	_asked = asked
	_is_shoaled = surf != null and surf.fits(_waves.size())
	_move_origin(place)
	if _is_shoaled:
		_breaker.shoal(_local, surf, place, level)
	if smoothing > 0.0:
		for wave in _local:
			var share := exp(-pow(wave.wavenumber * smoothing, 2.0) / 6.0)
			wave.amplitude *= share
			wave.sideways *= share
	_swell = SwimSwell.swell_at(_local, Vector2.ZERO, 0.0)
	return _swell


## The water's velocity, this far [param under] the surface that was last asked about.
func velocity(under: float) -> Vector3:
	var orbit := SwimGerstnerWave.orbital_velocity(_local, _swell.rest, under, 0.0)
	return _breaker.velocity(orbit, under) if _is_shoaled else orbit


func _move_origin(place: Vector2) -> void:
	var count := _waves.size() + int(_is_shoaled)
	while _local.size() < count:
		_local.append(SwimGerstnerWave.new())
	_local.resize(count)
	for index in _waves.size():
		var deep := _waves[index]
		var wave := _local[index]
		wave.direction = deep.direction
		wave.wavenumber = deep.wavenumber
		wave.frequency = deep.frequency
		wave.amplitude = deep.amplitude
		wave.sideways = deep.sideways
		wave.phase = deep.phase + deep.wavenumber * deep.direction.dot(place)
