class_name SwimFigure
extends Node3D
## A stand-in for your own model. It turns, lies along the swim, and banks.

## How quickly it takes a new pose, each second.
const EASE_RATE := 10.0

@export var character: SwimCharacter


func _ready() -> void:
	_add(CapsuleMesh.new(), Vector3(0.0, -0.09, 0.0), Vector3(0.26, 0.41, 0.18), Color.CORAL)
	_add(SphereMesh.new(), Vector3(0.0, 0.41, 0.0), Vector3.ONE * 0.17, Color.BURLYWOOD)
	_add(BoxMesh.new(), Vector3(0.0, 0.42, 0.07), Vector3(0.13, 0.04, 0.05), Color.MIDNIGHT_BLUE)


func _physics_process(delta: float) -> void:
	var weight := 1.0 - exp(-EASE_RATE * delta)
	var upright := Quaternion(Vector3.UP, deg_to_rad(character.facing))
	var bank := Quaternion(Vector3.UP, deg_to_rad(character.bank + character.roll))
	if character.settings.swim.collider == "body":
		# It lies along its capsule, with its belly down.
		var left := (upright * Vector3.RIGHT).slide(character.axis)
		var level_left := Vector3.UP.cross(character.axis)
		left = (level_left if level_left.length() > 0.3 else left).normalized()
		var lying := Basis(left, character.axis, left.cross(character.axis))
		quaternion = lying.orthonormalized().get_rotation_quaternion() * bank
		position = character.body().center() - character.global_position
	else:
		var pose := upright * Quaternion(Vector3.RIGHT, deg_to_rad(_lean())) * bank
		quaternion = quaternion.slerp(pose, weight).normalized()
		position.y = character.mover.stature * (0.5 + 0.25 * sin(basis.y.angle_to(Vector3.UP)))
	scale = Vector3.ONE * character.settings.height
	visible = character.tuning.camera.view != "first_person"


## How far it leans forward, in degrees, around a capsule that stays upright.
func _lean() -> float:
	var moves := character.memory.moves
	if character.is_diving() or moves.breach.is_in_flight:
		return 90.0 - character.pitch
	var strokes := (
		character.state == SwimCharacter.State.SWIM and character.memory.swim.effort > 0.0
	)
	return 55.0 if strokes and not moves.mantle.is_under_way() else 0.0


func _add(mesh: PrimitiveMesh, place: Vector3, size: Vector3, color: Color) -> void:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	mesh.material = material
	var part := MeshInstance3D.new()
	part.mesh = mesh
	part.position = place
	part.scale = size
	add_child(part)
