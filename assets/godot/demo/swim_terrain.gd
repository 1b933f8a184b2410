@tool
class_name SwimTerrain
extends CollisionShape3D
## Draws its [HeightMapShape3D].


func _ready() -> void:
	var map := shape as HeightMapShape3D
	var heights := map.map_data
	var corner := Vector3(1 - map.map_width, 0.0, 1 - map.map_depth) / 2.0
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	for row in map.map_depth:
		for column in map.map_width:
			var index := row * map.map_width + column
			surface.add_vertex(corner + Vector3(column, heights[index], row))
			if row > 0 and column > 0:
				var behind := index - map.map_width
				for vertex: int in [behind - 1, behind, index - 1, behind, index, index - 1]:
					surface.add_index(vertex)
	surface.generate_normals()
	var material := StandardMaterial3D.new()
	material.albedo_color = Color(0.72, 0.66, 0.5)
	var picture := MeshInstance3D.new()
	picture.mesh = surface.commit()
	picture.material_override = material
	add_child(picture)
