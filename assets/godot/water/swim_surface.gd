@tool
class_name SwimSurface
extends MeshInstance3D
## Draws the [SwimWater] that is its parent, with the waves that are swum in.

const SHADER := preload("../shaders/swim_surface.gdshader")
## These match the shader.
const MAX_WAVES := 64
const MAX_CORNERS := 128
const MAX_POCKETS := 8
const MAX_VORTICES := 4

var _material := ShaderMaterial.new()
## The channel or the surf that the mesh and its textures were made for.
var _baked: Resource

@onready var _water: SwimWater = get_parent()


func _ready() -> void:
	_material.shader = SHADER
	# It is drawn over the tint of [SwimUnderWater], and before all else that is see-through.
	_material.render_priority = -1
	material_override = _material
	cast_shadow = SHADOW_CASTING_SETTING_OFF
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	_build()


func _process(_delta: float) -> void:
	if _baked != (_water.channel if _water is SwimRiver else _water.surf):
		_build()
	var surf := _water.surf
	var has_surf := surf != null and surf.fits(_water.sea.sizes.size())
	_give(&"swell_count", surf.swells.size() if has_surf else 0)
	_give(&"shapes", _water.sea.shapes)
	_give(&"sizes", _water.sea.sizes)
	_give(&"wave_count", mini(_water.sea.sizes.size(), MAX_WAVES))
	_give(&"level", _water.level)
	_give(&"current", _water.current)
	_give(&"color", _water.color)
	_give(&"visibility", _water.visibility)
	_give_outline()
	_give_volumes()


func _build() -> void:
	_give(&"is_river", _water is SwimRiver)
	if _water is SwimRiver:
		_baked = _water.channel
		mesh = null if _baked == null else _water.channel.make_mesh()
		extra_cull_margin = 2.0
		return
	var grid := PlaneMesh.new()
	grid.subdivide_width = 191
	grid.subdivide_depth = 191
	mesh = grid
	# The shader spreads the grid around the camera.
	extra_cull_margin = 16384.0
	_baked = _water.surf
	if _baked != null:
		_give(&"swells", _water.surf.swells)
		_give(&"surf_level", _water.surf.level)
		_give(&"surf_field", ImageTexture.create_from_image(_water.surf.field))
		_give(&"surf_xs", _texture_of(_water.surf.xs))
		_give(&"surf_zs", _texture_of(_water.surf.zs))


func _give_outline() -> void:
	var corners := PackedVector2Array()
	var count := mini(_water.outline.size(), MAX_CORNERS)
	for index in count:
		var corner := _water.outline[floori(float(index * _water.outline.size()) / count)]
		corners.append(corner + Vector2(global_position.x, global_position.z))
	_give(&"corners", corners)
	_give(&"corner_count", count)


## The dry volumes that cut holes in the surface, and the whirlpools that put foam on it.
func _give_volumes() -> void:
	var pockets: Array[Transform3D] = []
	var vortices := PackedVector4Array()
	for volume: SwimVolume in _nearest_volumes():
		var pose := volume.get_global_transform_interpolated()
		if volume.is_dry and pockets.size() < MAX_POCKETS:
			pockets.append(pose.scaled_local(volume.size).affine_inverse())
		elif volume.vortex_stream != 0.0 and vortices.size() < MAX_VORTICES:
			var speed := volume.vortex_stream / 2000.0
			vortices.append(Vector4(pose.origin.x, pose.origin.z, volume.size.x / 2.0, speed))
	_give(&"pockets", pockets)
	_give(&"pocket_count", pockets.size())
	_give(&"vortices", vortices)
	_give(&"vortex_count", vortices.size())


func _nearest_volumes() -> Array[Node]:
	var volumes := get_tree().get_nodes_in_group(SwimFluid.GROUP).filter(
		func(fluid: Node) -> bool: return fluid is SwimVolume
	)
	var camera := get_viewport().get_camera_3d()
	if camera != null and volumes.size() > MAX_VORTICES:
		var eye := camera.global_position
		volumes.sort_custom(
			func(a: Node3D, b: Node3D) -> bool:
				return a.global_position.distance_to(eye) < b.global_position.distance_to(eye)
		)
	return volumes


func _give(uniform: StringName, value: Variant) -> void:
	_material.set_shader_parameter(uniform, value)


func _texture_of(numbers: PackedFloat32Array) -> ImageTexture:
	var bytes := numbers.to_byte_array()
	var image := Image.create_from_data(numbers.size(), 1, false, Image.FORMAT_RF, bytes)
	return ImageTexture.create_from_image(image)
