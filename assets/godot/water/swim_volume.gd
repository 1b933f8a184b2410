@tool
class_name SwimVolume
extends SwimFluid
## A box or a ball of fluid around this node, which can hang in the air. Size it with
## [member size], and leave the node's scale at 1.

const SHADER := preload("../shaders/swim_volume.gdshader")

## A bowl is the half of a ball that lies under its centre.
@export_enum("box", "ball", "bowl") var shape := "box"
## Whole extents. A ball's diameter is X.
@export var size := Vector3(10.0, 5.0, 10.0)
## A push away from [member stream_origin], in newtons for each submerged cubic metre.
@export var outward_stream := 0.0
## A push round its own Y axis, anticlockwise from above, which makes a whirlpool.
@export var vortex_stream := 0.0
## A vortex also pulls toward its axis and down it, by these multiples of its strength.
@export var vortex_inward := 0.0
@export var vortex_down := 0.0
@export var stream_origin := Vector3.ZERO
## With this off it holds no fluid, and its streams only stir other water.
@export var is_fluid := true
## It holds no fluid, and keeps every [SwimWater] out, as a cabin or a pocket of air does.
@export var is_dry := false
## It holds no fluid, and marks where this ocean counts as water.
@export var marks: SwimWater

var _picture := MeshInstance3D.new()
var _drawn_shape := ""


func _init() -> void:
	var material := ShaderMaterial.new()
	material.shader = SHADER
	_picture.material_override = material
	_picture.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	_picture.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	add_child(_picture, false, INTERNAL_MODE_BACK)


func _process(_delta: float) -> void:
	_picture.visible = is_drawn and holds_fluid()
	if not _picture.visible:
		return
	if shape != _drawn_shape:
		_drawn_shape = shape
		_picture.mesh = _unit_mesh()
	var extents := size if shape == "box" else Vector3.ONE * size.x
	# Godot's hemisphere is the upper half.
	_picture.basis = Basis(Vector3.RIGHT, PI).scaled(extents)
	_picture.material_override.set_shader_parameter(&"color", color)
	_picture.material_override.set_shader_parameter(&"drift", global_basis * stream / 2000.0)


func holds_fluid() -> bool:
	return is_fluid and not is_dry and marks == null


func cross(point: Vector3, _smoothing := 0.0) -> SwimSample:
	var center := global_position
	var offset := Vector3(point.x, 0.0, point.z) - center
	var apart_squared := offset.x * offset.x + offset.z * offset.z
	if apart_squared > size.length_squared() / 4.0:
		return null
	var sample := _between(-INF, INF)
	if shape == "box":
		for axis in 3:
			_cut(sample, offset, global_basis[axis], size[axis] / 2.0)
			_cut(sample, offset, -global_basis[axis], size[axis] / 2.0)
	else:
		var half_chord := sqrt(maxf(size.x * size.x / 4.0 - apart_squared, 0.0))
		sample.bottom = center.y - half_chord
		sample.height = center.y + half_chord
		sample.normal = Vector3(offset.x, half_chord, offset.z).normalized()
		if shape == "bowl":
			_cut(sample, offset, global_basis.y, 0.0)
	return sample if sample.bottom < sample.height else null


func stream_at(point: Vector3) -> Vector3:
	if marks != null:
		return Vector3.ZERO
	var away := point - to_global(stream_origin)
	var axis := global_basis.y.normalized()
	var outward := away.slide(axis).normalized()
	# A vortex that turns the other way still sucks in and down.
	var suction := (outward * vortex_inward + axis * vortex_down) * absf(vortex_stream)
	var vortex := axis.cross(outward) * vortex_stream - suction
	return super(point) + away.normalized() * outward_stream + vortex


## Keeps what lies no further than [param reach] from the centre along [param normal].
func _cut(sample: SwimSample, offset: Vector3, normal: Vector3, reach: float) -> void:
	var room := reach - normal.dot(offset)
	if absf(normal.y) < SwimMath.VECTOR_EPSILON:
		sample.bottom = sample.bottom if room >= 0.0 else INF
	elif normal.y < 0.0:
		sample.bottom = maxf(sample.bottom, room / normal.y)
	elif room / normal.y < sample.height:
		sample.height = room / normal.y
		sample.normal = normal


func _unit_mesh() -> Mesh:
	if shape == "box":
		return BoxMesh.new()
	var ball := SphereMesh.new()
	ball.is_hemisphere = shape == "bowl"
	ball.height = 0.5 if ball.is_hemisphere else 1.0
	return ball
