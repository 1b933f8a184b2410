@tool
class_name SwimLimb
extends MeshInstance3D
## A round part of a built-in model. Its clips give its direction, which blends where a rotation of
## half a turn would not.

var along := Vector3.UP:
	set(value):
		along = value
		quaternion = SwimVectors.arc_from_up(value)
