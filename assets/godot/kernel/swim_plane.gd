@tool
class_name SwimPlane
extends RefCounted
## Keeps a side-on character's motion and collider in its plane, which is that of X and Y.
# It is generated from kernel/plane.rs in swimlab's source.


## The part of [code]vector[/code] that lies in the plane.
static func flatten(vector: Vector3) -> Vector3:
	return Vector3(vector.x, vector.y, 0.0)


## Drops the part of the body's motion, and of the water's, that would leave the plane.
static func confine(body: SwimBody) -> void:
	body.velocity = flatten(body.velocity)
	body.water.velocity = flatten(body.water.velocity)
	body.water.stream_force = flatten(body.water.stream_force)


## The heading along the plane that is nearest to [code]facing[/code].
static func nearest_heading(facing: float) -> float:
	return -90.0 if facing < 0.0 else 90.0


## The unit vector [code]direction[/code], with its Z turned into height. A body that turns round
## then passes through the vertical.
static func fold(direction: Vector3) -> Vector3:
	var height := sqrt(direction.y * direction.y + direction.z * direction.z)
	return Vector3(direction.x, -height if direction.y < -0.01 else height, 0.0)


## What the unit vector [code]from[/code] should turn toward on its way to [code]to[/code]. Opposite
## vectors turn by way of the upper side.
static func waypoint(from: Vector3, to: Vector3) -> Vector3:
	if from.dot(to) > -0.999:
		return to
	return Vector3(from.y, -from.x, 0.0) if from.x < 0.0 else Vector3(-from.y, from.x, 0.0)
