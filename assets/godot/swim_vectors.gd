@tool
class_name SwimVectors
## What the add-on needs of numbers and vectors beside Godot's own functions.


static func with_y(vector: Vector3, y: float) -> Vector3:
	return Vector3(vector.x, y, vector.z)


static func level(vector: Vector3) -> Vector3:
	return with_y(vector, 0.0)


## The vector with the level part of [param vector] that lies in the plane of [param normal].
static func along(normal: Vector3, vector: Vector3) -> Vector3:
	return with_y(vector, -level(normal).dot(vector) / normal.y)


static func unit_or(vector: Vector2, fallback: Vector2) -> Vector2:
	return vector.normalized() if vector != Vector2.ZERO else fallback


static func copy_sign(size: float, signed: float) -> float:
	return -absf(size) if signed < 0.0 else absf(size)


## The shortest turn from straight up to [param direction].
static func arc_from_up(direction: Vector3) -> Quaternion:
	if level(direction).is_zero_approx():
		return Quaternion(Vector3.RIGHT, PI if direction.y < 0.0 else 0.0)
	return Quaternion(Vector3.UP.cross(direction).normalized(), Vector3.UP.angle_to(direction))
