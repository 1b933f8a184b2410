@tool
class_name SwimVolume
extends SwimFluid
## A box or a ball of fluid around this node, which can hang in the air. Size it with
## [member size], and leave the node's scale at 1.

## A bowl is the half of a ball that lies under its centre.
@export_enum("box", "ball", "bowl") var shape := "box"
## Whole extents. A ball's diameter is X.
@export var size := Vector3(10.0, 5.0, 10.0)
## A push away from [member stream_origin], in newtons for each submerged cubic metre.
@export var outward_stream := 0.0
@export var stream_origin := Vector3.ZERO
## It holds no fluid, and keeps every [SwimWater] out, as a cabin or a pocket of air does.
@export var is_dry := false


func _ready() -> void:
	if not is_drawn or is_dry:
		return
	var material := StandardMaterial3D.new()
	material.albedo_color = Color(color, 0.5)
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.roughness = 0.1
	var picture := MeshInstance3D.new()
	picture.material_override = material
	picture.scale = size if shape == "box" else Vector3.ONE * size.x
	picture.mesh = BoxMesh.new()
	if shape != "box":
		var ball := SphereMesh.new()
		ball.is_hemisphere = shape == "bowl"
		ball.height = 0.5 if ball.is_hemisphere else 1.0
		picture.mesh = ball
		picture.rotate_x(PI)
	add_child(picture)


func cross(point: Vector3) -> SwimSample:
	var offset := SwimVectors.level(point) - global_position
	var sample := _between(-INF, INF)
	if shape == "box":
		for axis in 3:
			_cut(sample, offset, global_basis[axis], size[axis] / 2.0)
			_cut(sample, offset, -global_basis[axis], size[axis] / 2.0)
	else:
		var half_chord := sqrt(
			maxf(size.x * size.x / 4.0 - SwimVectors.level(offset).length_squared(), 0.0)
		)
		sample.bottom = global_position.y - half_chord
		sample.height = global_position.y + half_chord
		sample.normal = Vector3(offset.x, half_chord, offset.z).normalized()
		if shape == "bowl":
			_cut(sample, offset, global_basis.y, 0.0)
	return sample if sample.bottom < sample.height else null


func stream_at(point: Vector3) -> Vector3:
	return super(point) + to_global(stream_origin).direction_to(point) * outward_stream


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
