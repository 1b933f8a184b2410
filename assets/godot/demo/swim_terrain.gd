@tool
class_name SwimTerrain
extends CollisionShape3D
## Draws its [HeightMapShape3D] as sand, grass and rock.

const SHADER := preload("../shaders/swim_terrain.gdshader")
## The picture has no more cells than this along a side.
const MAX_CELLS := 512

## Where the ground lies against the water, as swimlab has baked it. Without it, there is no sand.
@export var shore: Image


func _ready() -> void:
	var map := shape as HeightMapShape3D
	var bytes := map.map_data.to_byte_array()
	var heights := Image.create_from_data(
		map.map_width, map.map_depth, false, Image.FORMAT_RF, bytes
	)
	var material := ShaderMaterial.new()
	material.shader = SHADER
	material.set_shader_parameter(&"heights", ImageTexture.create_from_image(heights))
	if shore != null:
		material.set_shader_parameter(&"shore", ImageTexture.create_from_image(shore))
	var grid := PlaneMesh.new()
	grid.size = Vector2(map.map_width - 1, map.map_depth - 1)
	grid.subdivide_width = mini(map.map_width - 1, MAX_CELLS) - 1
	grid.subdivide_depth = mini(map.map_depth - 1, MAX_CELLS) - 1
	var low := Vector3(-grid.size.x / 2.0, map.get_min_height(), -grid.size.y / 2.0)
	grid.custom_aabb = AABB(low, Vector3(grid.size.x, map.get_max_height() - low.y, grid.size.y))
	var picture := MeshInstance3D.new()
	picture.mesh = grid
	picture.material_override = material
	add_child(picture)
