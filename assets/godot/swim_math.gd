class_name SwimMath
## Headings and pitches, in degrees.

## Keeps rounding from deciding which tick a time falls in.
const HAIR := 1e-9
## The same for what has been through a Vector3, which has single precision.
const VECTOR_HAIR := 1e-6


static func toward(heading: float, pitch := 0.0) -> Vector3:
	var ahead := cos(deg_to_rad(pitch))
	var turn := deg_to_rad(heading)
	return Vector3(sin(turn) * ahead, sin(deg_to_rad(pitch)), cos(turn) * ahead)


static func heading_of(direction: Vector3) -> float:
	return rad_to_deg(atan2(direction.x, direction.z))


static func pitch_of(direction: Vector3) -> float:
	return rad_to_deg(atan2(direction.y, level(direction).length()))


## The same angle, from -180 to 180.
static func wrapped(angle: float) -> float:
	return angle if absf(angle) <= 180.0 else fposmod(angle + 180.0, 360.0) - 180.0


static func level(vector: Vector3) -> Vector3:
	return Vector3(vector.x, 0.0, vector.z)


## The vector with the level part of [param vector] that lies in the plane of [param normal].
static func along(normal: Vector3, vector: Vector3) -> Vector3:
	return Vector3(vector.x, -level(normal).dot(vector) / normal.y, vector.z)
