@tool
class_name SwimSurface
extends MeshInstance3D
## Draws the [SwimWater] that is its parent, with the waves that are swum in.

const SHADER := preload("swim_surface.gdshader")
## These two match the shader.
const MAX_WAVES := 64
const MAX_CORNERS := 128

var _material := ShaderMaterial.new()

@onready var _water: SwimWater = get_parent()


func _ready() -> void:
	var grid := PlaneMesh.new()
	grid.subdivide_width = 127
	grid.subdivide_depth = 127
	mesh = grid
	_material.shader = SHADER
	material_override = _material
	cast_shadow = SHADOW_CASTING_SETTING_OFF
	# The shader spreads the grid around the camera.
	extra_cull_margin = 16384.0
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF


func _process(_delta: float) -> void:
	var corners := PackedVector2Array()
	var count := mini(_water.outline.size(), MAX_CORNERS)
	for index in count:
		var corner := _water.outline[floori(float(index * _water.outline.size()) / count)]
		corners.append(corner + Vector2(global_position.x, global_position.z))
	_material.set_shader_parameter(&"corners", corners)
	_material.set_shader_parameter(&"corner_count", count)
	_material.set_shader_parameter(&"shapes", _water.sea.shapes)
	_material.set_shader_parameter(&"sizes", _water.sea.sizes)
	_material.set_shader_parameter(&"wave_count", mini(_water.sea.sizes.size(), MAX_WAVES))
	_material.set_shader_parameter(&"level", global_position.y + _water.level)
	_material.set_shader_parameter(&"color", _water.color)
