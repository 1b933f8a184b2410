@tool
class_name SwimLadder
extends Area3D
## A box in which a [SwimCharacter] can climb. Give it one [BoxShape3D], against a wall.

const GROUP := &"swim_ladders"
const RUNG_SPACING := 0.3
const MAX_RUNGS := 400

## Turn this off to draw it yourself.
@export var is_drawn := true

var _picture := MultiMeshInstance3D.new()
var _drawn_size := Vector3.ZERO


func _init() -> void:
	var material := StandardMaterial3D.new()
	material.albedo_color = Color(0.95, 0.74, 0.22)
	_picture.material_override = material
	add_child(_picture, false, INTERNAL_MODE_BACK)


func _enter_tree() -> void:
	add_to_group(GROUP)


func _process(_delta: float) -> void:
	_picture.visible = is_drawn
	_picture.global_transform = pose()
	if half_extents() != _drawn_size:
		_drawn_size = half_extents()
		_picture.multimesh = _rails_and_rungs(_drawn_size)


## Where the middle of its box is in the world.
func pose() -> Transform3D:
	var collider := _collider()
	return global_transform if collider == null else collider.global_transform


func half_extents() -> Vector3:
	var collider := _collider()
	return Vector3.ZERO if collider == null else collider.shape.size / 2.0


## Whether a capsule of this [param radius], between the centres of its caps, touches the box.
func touches(foot: Vector3, head: Vector3, radius: float) -> bool:
	var own := pose().affine_inverse()
	var half := half_extents()
	var near := own * foot
	# The nearest points of a segment and a box are found by going from each to the other.
	for step in 3:
		near = Geometry3D.get_closest_point_to_segment(
			near.clamp(-half, half), own * foot, own * head
		)
	return half != Vector3.ZERO and near.distance_to(near.clamp(-half, half)) <= radius


## The level direction from [param feet] into the side of the box that is nearest.
func direction_from(feet: Vector3) -> Vector2:
	var local := pose().affine_inverse() * feet
	var outside := local.abs() - half_extents()
	var axis := Vector3.AXIS_X if outside.x > outside.z else Vector3.AXIS_Z
	var inward := pose().basis[axis] * (1.0 if local[axis] < 0.0 else -1.0)
	return SwimVectors.unit_or(SwimMath.horizontal(inward), Vector2.DOWN)


func _collider() -> CollisionShape3D:
	for child in get_children():
		if child is CollisionShape3D and child.shape is BoxShape3D:
			return child
	return null


func _rails_and_rungs(half: Vector3) -> MultiMesh:
	var side := (
		(Vector3.RIGHT if half.x >= half.z else Vector3.BACK) * minf(maxf(half.x, half.z), 0.35)
	)
	var rungs := clampi(roundi(2.0 * half.y / RUNG_SPACING), 1, MAX_RUNGS)
	var bars := MultiMesh.new()
	bars.transform_format = MultiMesh.TRANSFORM_3D
	bars.mesh = BoxMesh.new()
	bars.instance_count = rungs + 2
	var rung := Basis.from_scale(2.0 * side + Vector3.ONE * 0.04)
	for index in rungs:
		var height := 2.0 * half.y * (index + 0.5) / rungs - half.y
		bars.set_instance_transform(index, Transform3D(rung, Vector3.UP * height))
	var rail := Basis.from_scale(Vector3(0.06, 2.0 * half.y + 0.01, 0.06))
	bars.set_instance_transform(rungs, Transform3D(rail, side))
	bars.set_instance_transform(rungs + 1, Transform3D(rail, -side))
	return bars
