@tool
class_name SwimRope
extends Node3D
## Ties a [RigidBody3D] to this node, or to another body. It pulls only when it is taut, which none
## of Godot's joints does.

signal tightened

## A rope that is too short reels in at this speed, in metres a second.
const REEL_SPEED := 3.0
## It takes back this share of its stretch in each tick.
const STIFFNESS := 0.5
const PIECES := 16
const RADIUS := 0.03

@export var body: RigidBody3D
## The point on that body, in its own axes.
@export var attach := Vector3.ZERO
## The body at the other end. Without one, that end is fixed to this node.
@export var anchor_body: RigidBody3D
## The other end, in the axes of [member anchor_body] or of this node.
@export var anchor := Vector3.ZERO
## At 0, it is the distance between its ends at the start.
@export_range(0.0, 30.0, 0.01, "or_greater", "suffix:m") var length := 0.0

var is_taut := false

var _pieces := MultiMesh.new()
## A freed anchor lets go, where a rope that never had one is fixed.
var _had_anchor_body := false


func _ready() -> void:
	if not Engine.is_editor_hint():
		# The buoyancy has changed the bodies' velocities by then.
		process_physics_priority = 1
	set_physics_process(not Engine.is_editor_hint())
	var material := StandardMaterial3D.new()
	material.albedo_color = Color(0.76, 0.63, 0.43)
	var piece := CylinderMesh.new()
	piece.top_radius = RADIUS
	piece.bottom_radius = RADIUS
	piece.height = 1.0
	piece.radial_segments = 6
	piece.rings = 0
	piece.material = material
	_pieces.transform_format = MultiMesh.TRANSFORM_3D
	_pieces.mesh = piece
	_pieces.instance_count = PIECES
	var picture := MultiMeshInstance3D.new()
	picture.multimesh = _pieces
	picture.top_level = true
	picture.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	add_child(picture)


func _process(_delta: float) -> void:
	_pieces.visible_instance_count = PIECES if _is_tied() else 0
	if not _is_tied():
		return
	var from := body.get_global_transform_interpolated() * attach
	var to := _holder().get_global_transform_interpolated() * anchor
	var span := from.distance_to(to)
	var slack := maxf(length - span, 0.0)
	# The first term is a shallow parabola's, and the second that of a rope which hangs doubled.
	var sag := sqrt(3.0 / 8.0 * span * slack + slack * slack / 4.0)
	var last := from
	for index in PIECES:
		var share := (index + 1.0) / PIECES
		var next := from.lerp(to, share) + Vector3.DOWN * 4.0 * sag * share * (1.0 - share)
		var turn := Basis(SwimVectors.arc_from_up(next - last))
		var stretched := turn * Basis.from_scale(Vector3(1.0, next.distance_to(last), 1.0))
		_pieces.set_instance_transform(index, Transform3D(stretched, (last + next) / 2.0))
		last = next


func _physics_process(delta: float) -> void:
	if not _is_tied():
		return
	var from := body.to_global(attach)
	var to := _holder().to_global(anchor)
	var span := from.distance_to(to)
	length = length if length > 0.0 else span
	var way := from.direction_to(to)
	var own := _response(body, from, way, delta)
	var other := Vector2.ZERO if anchor_body == null else _response(anchor_body, to, -way, delta)
	var needed := (span - length) / delta
	if needed > 0.0:
		needed = minf(needed * STIFFNESS, REEL_SPEED)
	var impulse := (needed - own.x - other.x) / maxf(own.y + other.y, SwimMath.EPSILON)
	if impulse > 0.0:
		body.apply_impulse(way * impulse, from - body.global_position)
		if anchor_body != null:
			anchor_body.apply_impulse(-way * impulse, to - anchor_body.global_position)
		if not is_taut:
			tightened.emit()
	is_taut = impulse > 0.0


func _is_tied() -> bool:
	var has_anchor_body := is_instance_valid(anchor_body)
	_had_anchor_body = _had_anchor_body or has_anchor_body
	var has_lost_anchor := not anchor_body.visible if has_anchor_body else _had_anchor_body
	return is_instance_valid(body) and body.visible and not has_lost_anchor


func _holder() -> Node3D:
	return anchor_body as Node3D if anchor_body != null else self as Node3D


## How fast [param point] of [param held] will move this [param way], and how much faster for each
## newton second.
func _response(held: RigidBody3D, point: Vector3, way: Vector3, delta: float) -> Vector2:
	var state := PhysicsServer3D.body_get_direct_state(held.get_rid())
	var lever := (point - state.transform * state.center_of_mass_local).cross(way)
	var speed := way.dot(state.linear_velocity + state.total_gravity * delta)
	speed += lever.dot(state.angular_velocity)
	return Vector2(speed, state.inverse_mass + lever.dot(state.inverse_inertia_tensor * lever))
