@tool
class_name SwimShot
extends RefCounted
## What the camera shows.
# It is generated from kernel/camera/framing.rs in swimlab's source.

var position := Vector3.ZERO
## Its heading and pitch.
var look := Vector2.ZERO
var field_of_view := 0.0
var under_water := false
## How solidly the character's figure is drawn, from 0 to 1.
var opacity := 0.0
## Whatever is less than this far ahead is cut away. It is 0 in all but the side view.
var cut_distance := 0.0
