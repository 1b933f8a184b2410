class_name SwimCheckpoint
extends RefCounted
## A place on a course where a [SwimCharacter] respawns.

## Where its middle goes.
var center: Vector3
var heading: float
## A point in open space, which it stays in sight of if it has to be moved to find room.
var anchor: Vector3


func _init(place: Vector3, toward: Vector3, open_point: Vector3) -> void:
	center = place
	heading = SwimMath.heading_of(SwimMath.horizontal(toward - place))
	anchor = open_point
