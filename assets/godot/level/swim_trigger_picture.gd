@tool
class_name SwimTriggerPicture
extends Node3D
## Draws the [SwimTrigger] that is its parent as a bubble of air or as a switch.

const READY := Color(1.0, 0.25, 0.15)
const USED := Color(0.25, 0.95, 0.4)
## A bubble grows back over the last of these seconds of its cooldown.
const GROWING_SECONDS := 1.5

var _bubble := _add(SphereMesh.new(), Color(0.85, 0.96, 1.0, 0.35))
var _housing := _add(CylinderMesh.new(), Color(0.3, 0.3, 0.33))
var _button := _add(CylinderMesh.new(), READY)

@onready var _trigger: SwimTrigger = get_parent()


func _ready() -> void:
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	var skin: StandardMaterial3D = _bubble.material_override
	skin.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	skin.roughness = 0.1
	skin.rim_enabled = true
	_button.material_override.emission_enabled = true


func _process(_delta: float) -> void:
	var size := _trigger.size()
	var is_used := _trigger.is_active or (_trigger.once and _trigger.has_fired)
	var growing := clampf(_trigger.cooldown, SwimMath.VECTOR_EPSILON, GROWING_SECONDS)
	var grown := smoothstep(0.0, 1.0, 1.0 - _trigger.wait_left / growing)
	var diameter := 0.7 * size[size.min_axis_index()] * grown
	_bubble.visible = _trigger.appearance == "bubble" and not is_used and diameter > 0.01
	if _bubble.visible:
		_bubble.scale = Vector3.ONE * diameter

	# A switch stands on the bottom of the trigger, so that a turned trigger puts it on a wall.
	var radius := minf(0.3 * minf(size.x, size.z), 0.8)
	_housing.visible = _trigger.appearance == "switch" and radius > 0.0
	_button.visible = _housing.visible
	if _housing.visible:
		var is_pressed := is_used or not _trigger.is_ready()
		_stand(_housing, Vector2(1.0, 0.25) * radius, -size.y / 2.0)
		_stand(_button, Vector2(0.72, 0.3 if is_pressed else 0.6) * radius, -size.y / 2.0)
		_button.material_override.albedo_color = USED if is_pressed else READY
		_button.material_override.emission = (USED if is_pressed else READY) * 0.7


## Gives a [param disc] a radius and a height, which are the two parts of [param size].
func _stand(disc: MeshInstance3D, size: Vector2, bottom: float) -> void:
	disc.scale = Vector3(2.0 * size.x, size.y / 2.0, 2.0 * size.x)
	disc.position.y = bottom + size.y / 2.0


func _add(mesh: Mesh, color: Color) -> MeshInstance3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	var part := MeshInstance3D.new()
	part.mesh = mesh
	part.material_override = material
	add_child(part)
	return part
