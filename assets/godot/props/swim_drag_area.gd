class_name SwimDragArea
extends RefCounted
## The area that a body shows to a flow, times its drag coefficient, in its own axes.

const FLAT := 1.05
const BALL := 0.47
const CYLINDER_END := 0.85
const CYLINDER_SIDE := 0.8

## For flow along each axis, for flow across Y, and for any.
var _flat := Vector3.ZERO
var _side := 0.0
var _round := 0.0


## Adds a [param shape] whose bounds have this [param size], turned by [param basis].
func add(shape: Shape3D, size: Vector3, basis: Basis, is_alone: bool) -> void:
	var own := SwimDragArea.new()
	var disc := PI * size.x * size.x / 4.0
	if shape is SphereShape3D or shape is CapsuleShape3D:
		own._round = disc * BALL
		own._side = size.x * (size.y - size.x) * CYLINDER_SIDE
	elif shape is CylinderShape3D:
		own._flat.y = disc * CYLINDER_END
		own._side = size.x * size.y * CYLINDER_SIDE
	else:
		own._flat = _faces(size) * FLAT
	if is_alone and basis.is_equal_approx(Basis.IDENTITY):
		_flat = own._flat
		_side = own._side
		_round = own._round
		return
	var inverse := basis.orthonormalized().transposed()
	for axis in 3:
		_flat[axis] += own.times_speed(inverse[axis])


## Parts shield one another, so together they drag no more than a box of this [param size].
func limit_to(size: Vector3) -> void:
	_flat = _flat.min(_faces(size) * FLAT)


## The area for a flow along [param velocity], times its speed.
func times_speed(velocity: Vector3) -> float:
	var level := Vector2(velocity.x, velocity.z).length()
	return _flat.dot(velocity.abs()) + _side * level + _round * velocity.length()


## The torque about each axis for each squared radian a second, in a fluid of unit density. The
## body is taken as a box with these half extents.
func against_turning(half: Vector3) -> Vector3:
	var along_axes := _flat.dot(Vector3.ONE) + 2.0 * _side + 3.0 * _round
	var coefficient := along_axes / _faces(2.0 * half).dot(Vector3.ONE)
	var fourth := half * half * half * half
	return half * (Vector3.ONE * fourth.dot(Vector3.ONE) - fourth) * coefficient / 2.0


func _faces(size: Vector3) -> Vector3:
	return Vector3(size.y * size.z, size.z * size.x, size.x * size.y)
