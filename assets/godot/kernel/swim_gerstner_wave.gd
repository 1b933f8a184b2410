@tool
class_name SwimGerstnerWave
extends RefCounted
## One Gerstner wave. The water that rests at a place moves up by [code]amplitude *
## cos(angle)[/code], and along [code]direction[/code] by [code]-sideways * sin(angle)[/code].
# It is generated from kernel/waves/wave.rs in swimlab's source.

## The water's clock starts over after this many seconds.
const CLOCK_PERIOD := 3600.0

var direction := Vector2.ZERO
var wavenumber := 0.0
## Radians a second, and a whole number of turns in each period of the clock.
var frequency := 0.0
## The phase, in radians.
var phase := 0.0
var amplitude := 0.0
var sideways := 0.0


## The wave that travels along [code]heading[/code]. Its [code]half_height[/code] is its amplitude,
## and its phase is in degrees.
static func create(wavelength: float, half_height: float, heading: float, steepness: float,
		phase_degrees: float, gravity: float) -> SwimGerstnerWave:
	var new_wave := SwimGerstnerWave.new()
	new_wave.direction = SwimMath.heading_vector(heading)
	new_wave.wavenumber = TAU / wavelength
	new_wave.frequency = frequency_of(TAU / wavelength, gravity)
	new_wave.phase = deg_to_rad(phase_degrees)
	new_wave.amplitude = half_height
	new_wave.sideways = steepness * half_height
	return new_wave


## Deep-water dispersion, rounded so that nothing jumps when the clock starts over.
static func frequency_of(radians_per_metre: float, gravity: float) -> float:
	var step := TAU / CLOCK_PERIOD
	return roundf(sqrt(gravity * radians_per_metre) / step) * step


## How far through its cycle the water that lies at [code]rest[/code] is, in radians.
func angle(rest: Vector2, time: float) -> float:
	return wavenumber * direction.dot(rest) - frequency * time + phase


## Past a total of 1, the surface would fold over itself.
static func total_steepness(waves: Array[SwimGerstnerWave]) -> float:
	var total := 0.0
	for wave: SwimGerstnerWave in waves:
		total += wave.sideways * wave.wavenumber
	return total


static func limit_steepness(waves: Array[SwimGerstnerWave], limit: float) -> void:
	var total := total_steepness(waves)
	if total > limit:
		for wave: SwimGerstnerWave in waves:
			wave.sideways *= limit / total


## The velocity of the water [code]depth[/code] below the surface point that lies at
## [code]rest[/code] when still.
static func orbital_velocity(waves: Array[SwimGerstnerWave], rest: Vector2, depth: float,
		time: float) -> Vector3:
	var total := Vector3.ZERO
	for wave: SwimGerstnerWave in waves:
		var sine := sin(wave.angle(rest, time))
		var cosine := cos(wave.angle(rest, time))
		var rate := wave.frequency * exp(-wave.wavenumber * depth)
		total += (
			SwimMath.at_height(wave.direction * (wave.sideways * cosine), wave.amplitude * sine)
			* rate
		)
	return total
