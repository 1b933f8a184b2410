class_name SwimUnderWater
extends MeshInstance3D
## Covers the view of the camera that is its parent, and shows the world through water.

var _material := ShaderMaterial.new()


func _init() -> void:
	var quad := QuadMesh.new()
	quad.size = Vector2(2.0, 2.0)
	mesh = quad
	_material.shader = preload("../shaders/swim_under_water.gdshader")
	_material.render_priority = -2
	material_override = _material
	cast_shadow = SHADOW_CASTING_SETTING_OFF
	extra_cull_margin = 16384.0
	visible = false


## Shows the view through the water of [param sample], or through none if that is null. A view that
## [param is_section] is cut open, and has water only under the surface.
func look_through(sample: SwimSample, is_section: bool) -> void:
	visible = sample != null
	if visible:
		_material.set_shader_parameter(&"color", sample.color)
		_material.set_shader_parameter(&"visibility", sample.visibility)
		_material.set_shader_parameter(&"is_section", is_section)
		_material.set_shader_parameter(&"surface", sample.height)
