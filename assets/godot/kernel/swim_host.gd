@tool
class_name SwimHost
extends RefCounted
## What the swim asks of the engine that runs it.
# It is generated from kernel/host.rs in swimlab's source.


func is_under_water(_point: Vector3) -> bool:
	return false


## The height of the surface over [code]place[/code] that is within [code]reach[/code] of the height
## [code]surface[/code], or else infinity.
func surface_near(_place: Vector2, _surface: float, _reach: float) -> float:
	return 0.0


## The normal of the surface at [code]point[/code] without its waves. For a volume of fluid it is
## straight up.
func still_normal(_point: Vector3) -> Vector3:
	return Vector3.ZERO


## Whether the capsule would fit if it were this much higher.
func has_room_above(_rise: float) -> bool:
	return false


## Whether the capsule can grow to this height where it is.
func can_grow(_height: float) -> bool:
	return false


## Whether the character could stand at its full height with its feet at [code]feet[/code].
func has_room_to_stand(_feet: Vector3) -> bool:
	return false


## The nearest place to [code]feet[/code], within half a radius, where the capsule is clear once it
## has turned about its centre to this [code]axis[/code]. It is infinite if there is none.
func nearest_room(_feet: Vector3, _axis: Vector3) -> Vector3:
	return Vector3.ZERO


## The first solid on the line from [code]from[/code] to [code]to[/code].
func cast_ray(_from: Vector3, _to: Vector3) -> SwimContact:
	return SwimContact.new()


## The first ground within [code]reach[/code] under [code]point[/code], if that can be stood on.
func ground_below(_point: Vector3, _reach: float) -> SwimContact:
	return SwimContact.new()


## Tells the game that a move has done something.
func tell(_name: String) -> void:
	pass


## Tells the game that a move has done something, and at what speed.
func tell_speed(_name: String, _speed: float) -> void:
	pass
