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
	var moves := character.memory.moves
	var lean := 0.0
	if character.is_diving() or moves.breach.is_in_flight:
		lean = 90.0 - character.pitch
	elif character.state == SwimCharacter.State.SWIM and character.swim.plan.level_wish:
		lean = 0.0 if moves.mantle.is_under_way() else 55.0
	var pose := Quaternion(Vector3.UP, deg_to_rad(character.facing))
	pose *= (
		Quaternion(Vector3.RIGHT, deg_to_rad(lean))
		* Quaternion(Vector3.UP, deg_to_rad(character.bank))
	)
	quaternion = quaternion.slerp(pose, 1.0 - exp(-EASE_RATE * delta)).normalized()
	scale = Vector3.ONE * character.settings.height
	position.y = character.mover.stature * (0.5 + 0.25 * sin(basis.y.angle_to(Vector3.UP)))
	visible = character.tuning.camera.view == "third_person"


func _add(mesh: PrimitiveMesh, place: Vector3, size: Vector3, color: Color) -> void:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	mesh.material = material
	var part := MeshInstance3D.new()
	part.mesh = mesh
	part.position = place
	part.scale = size
	add_child(part)
