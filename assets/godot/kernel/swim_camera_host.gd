@tool
class_name SwimCameraHost
extends RefCounted
## What the camera asks of the engine that runs it.
# It is generated from kernel/camera/host.rs in swimlab's source.


func is_under_water(_point: Vector3) -> bool:
	return false


## The height of the surface of the water at or under [code]point[/code]. It is minus infinity where
## there is none.
func surface_at(_point: Vector3) -> float:
	return 0.0


## The share of the way from [code]from[/code] to [code]to[/code] that a ball of this
## [code]radius[/code] goes before it meets something solid.
func cast_ball(_from: Vector3, _to: Vector3, _radius: float) -> float:
	return 0.0


## Whether [code]point[/code] is inside something solid, as when a boat has run over the camera.
func is_in_solid(_point: Vector3) -> bool:
	return false


## Whether a river or a volume of fluid may lie between the two points. If not, the next two are not
## asked.
func may_have_hanging_water(_from: Vector3, _to: Vector3) -> bool:
	return false


## Whether [code]point[/code] would be under water if there were no waves.
func is_under_still_water(_point: Vector3) -> bool:
	return false


## The normal of the surface at [code]point[/code] without its waves. For a volume of fluid it is
## straight up.
func still_normal(_point: Vector3) -> Vector3:
	return Vector3.ZERO
