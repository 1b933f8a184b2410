@tool
class_name SwimSwell
extends RefCounted
## The surface that waves give over one place, which takes undoing their sideways motion.

## Frequencies are whole turns in this many seconds, so that nothing jumps as the clock starts over.
const PERIOD := 3600.0
const MOST_STEPS := 40

var height := 0.0
## The height's gradient along X and Z.
var slope := Vector2.ZERO
## For each wave: its direction, its wavenumber, and its phase at the present time.
var shapes := PackedVector4Array()
## For each wave: its amplitude, how far it moves water sideways, and its frequency.
var sizes := PackedVector3Array()

var _place := Vector2.INF
## Where the water that is over the place lies at rest.
var _rest := Vector2.ZERO
var _stretch := Transform2D.IDENTITY


func set_time(waves: Array[SwimWave], gravity: float, time: float) -> void:
	_place = Vector2.INF
	shapes.clear()
	sizes.clear()
	for wave in waves:
		if wave == null:
			continue
		var number := TAU / wave.wavelength
		var frequency := snappedf(sqrt(gravity * number), TAU / PERIOD)
		var way := SwimMath.toward(wave.direction)
		shapes.append(
			Vector4(way.x, way.z, number, fposmod(deg_to_rad(wave.phase) - frequency * time, TAU))
		)
		sizes.append(Vector3(wave.amplitude, wave.steepness * wave.amplitude, frequency))


## Finds the water that is over [param place] by Newton's method.
func look_at_place(place: Vector2) -> void:
	if place == _place:
		return
	_place = place
	var best := place
	var miss := _displace(best)
	var step := _stretch.affine_inverse() * miss
	for attempt in MOST_STEPS:
		if miss.length() < 1e-5 or step.length() < 1e-5:
			break
		var trial := _displace(best - step)
		if trial.length() < miss.length():
			best = _rest
			miss = trial
			step = _stretch.affine_inverse() * miss
		else:
			step *= 0.25
	if best != _rest:
		_displace(best)
	slope = _stretch.affine_inverse() * slope


## Of the water this far under the surface.
func velocity(depth: float) -> Vector3:
	var total := Vector3.ZERO
	for index in shapes.size():
		var shape := shapes[index]
		var size := sizes[index]
		var angle := shape.z * Vector2(shape.x, shape.y).dot(_rest) + shape.w
		var sideways := Vector3(shape.x, 0.0, shape.y) * size.y * cos(angle)
		total += (sideways + Vector3.UP * size.x * sin(angle)) * size.z * exp(-shape.z * depth)
	return total


## Moves the water that lies at [param rest], and returns how far that leaves it from the place.
func _displace(rest: Vector2) -> Vector2:
	var miss := rest - _place
	_rest = rest
	height = 0.0
	slope = Vector2.ZERO
	# At a cusp the stretch would have no inverse.
	_stretch = Transform2D.IDENTITY.scaled(Vector2.ONE * 1.000001)
	for index in shapes.size():
		var shape := shapes[index]
		var size := sizes[index]
		var way := Vector2(shape.x, shape.y)
		var angle := shape.z * way.dot(rest) + shape.w
		var squeeze := way * size.y * shape.z * cos(angle)
		miss -= way * size.y * sin(angle)
		height += size.x * cos(angle)
		slope -= way * size.x * shape.z * sin(angle)
		_stretch.x -= squeeze * way.x
		_stretch.y -= squeeze * way.y
	return miss
