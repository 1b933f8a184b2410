@tool
class_name SwimSculpture
extends PrimitiveMesh
## The mesh of a rock or a coral. It spans -1 to 1, and its material stretches it to its size.

@export var points := PackedVector3Array()
@export var normals := PackedVector3Array()
## How much of the material's colour each point has.
@export var shades := PackedFloat32Array()
@export var indices := PackedInt32Array()


func _create_mesh_array() -> Array:
	var colors := PackedColorArray()
	for shade: float in shades:
		colors.append(Color(shade, shade, shade))
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = points
	arrays[Mesh.ARRAY_NORMAL] = normals
	arrays[Mesh.ARRAY_COLOR] = colors
	arrays[Mesh.ARRAY_INDEX] = indices
	return arrays
