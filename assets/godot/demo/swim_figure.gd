class_name SwimFigure
extends Node3D
## Draws a [SwimCharacter] as a model. It blends the model's clips, lays it along the swim, and
## floats it with its head out.

const HUMAN := preload("../figure/human.tscn")
## How quickly it turns after the collider, each second.
const TURN_RATE := 25.0
## How far the middle of the head is above the surface, in heights: at rest, and swimming.
const HEAD_TREADING := 0.09
const HEAD_SWIMMING := 0.04
## An upright clip that stands in for a swim is leant this far, in radians.
const SWIMMING_LEAN := 1.2
## A diver's head is raised from its path by this angle, so that a camera behind it sees a person.
const DIVING_TRIM := 0.3

@export var character: SwimCharacter
## A child that faces along +Z, with an [AnimationPlayer] in it. Left empty, it is a human.
@export var model: Node3D
## The model's length in its own units, to scale it to the character. At 0, it keeps its scale.
@export var model_length := 1.8
## A role with no clip plays the first. With none at all, each role plays the animation of its name.
@export var clips: Array[SwimClip] = []
@export_range(0.0, 1.0, 0.01, "or_greater", "suffix:s") var blend_time := 0.2
## How far the model is moved to its left, up and ahead.
@export var offset := Vector3.ZERO
## The colour of the built-in human's suit, or of the fish.
@export var suit_color := Color(0.975, 0.46, 0.17):
	set(value):
		suit_color = value
		_suit.albedo_color = value

var _suit := StandardMaterial3D.new()
var _gaits := SwimGaits.new()
var _blender: SwimBlender
## The clip of each role.
var _cast: Array[SwimClip] = []
## The turn of the collider's axes, in which the model is placed.
var _turn := Quaternion.IDENTITY


func _ready() -> void:
	top_level = true
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	if model == null:
		model = HUMAN.instantiate()
		add_child(model)
	for role: String in SwimGaits.Role:
		_cast.append(_clip_for(role.to_lower()))
	var players := model.find_children("*", "AnimationPlayer", true, false)
	_blender = SwimBlender.new(players.pop_front(), _cast)
	if _blender.get_parent() == null:
		add_child(_blender)
	_dress()
	character.respawned.connect(func() -> void: _gaits = SwimGaits.new())


func _process(delta: float) -> void:
	var is_first := _gaits.weights.is_empty()
	_gaits.advance(character, _blender.lengths, blend_time, delta)
	_blender.play(_gaits)
	if model_length > 0.0:
		model.scale = Vector3.ONE * character.settings.height / model_length
	_turn = _turn.slerp(_collider_turn(), 1.0 if is_first else 1.0 - exp(-TURN_RATE * delta))

	var middle := Vector3.ZERO
	var attitude := Vector2.ZERO
	for role: SwimGaits.Role in SwimGaits.Role.size():
		var weight := _gaits.weights[role]
		if weight > 0.001:
			middle += (_cast[role].middle + _cast[role].travel * _gaits.phases[role]) * weight
			attitude += _attitude(role) * weight
	var feet := character.get_global_transform_interpolated().origin
	var center := feet + character.center() - character.global_position
	var along := _turn * Vector3.UP * (attitude.y - character.mover.stature / 2.0)
	var shift := offset.rotated(Vector3.UP, deg_to_rad(character.facing))
	var bank := Basis(_spine(), deg_to_rad(character.bank + _extra_roll()))
	basis = Basis(_turn.normalized()) * bank * Basis(Vector3.RIGHT, attitude.x)
	position = center + along + shift - basis * (model.transform * middle)
	var camera := get_viewport().get_camera_3d() as SwimCamera
	var is_watched := camera != null and camera.character == character
	visible = (
		not is_watched
		or camera.global_position.distance_to(character.eye()) > 0.4 * character.size()
	)


func _clip_for(role: String) -> SwimClip:
	for clip in clips:
		if clip.role == role:
			return clip
	if not clips.is_empty():
		return clips[0]
	var named := SwimClip.new()
	named.animation = role
	return named


func _dress() -> void:
	_suit.albedo_color = suit_color
	_suit.roughness = 0.6
	for part: MeshInstance3D in model.find_children("*", "MeshInstance3D", true, false):
		var material := part.get_active_material(0)
		if material != null and material.resource_name == "swim_suit":
			part.material_override = _suit


func _follows_collider() -> bool:
	return character.rules.swim.collider == "body"


## Y runs along the collider, and Z is ahead of the belly, which faces down as it lies.
func _collider_turn() -> Quaternion:
	var axis := character.axis
	var left := Vector3.RIGHT.rotated(Vector3.UP, deg_to_rad(character.facing))
	if character.is_flying() and _follows_collider():
		var pose := character.memory.pose
		left = pose.up(character.facing).cross(pose.forward(character.facing))
	elif Vector3.UP.cross(axis).length() > 0.3:
		left = Vector3.UP.cross(axis)
	left = left.slide(axis.normalized())
	if left.is_zero_approx():
		return _turn
	return Basis(left, axis, left.cross(axis)).orthonormalized().get_rotation_quaternion()


## The line that a swimmer banks about, in the collider's axes.
func _spine() -> Vector3:
	return (
		Vector3.UP if _follows_collider() else SwimMath.look_vector(Vector2(0.0, character.pitch))
	)


## A lying collider's axes have a flyer's roll already.
func _extra_roll() -> float:
	return 0.0 if _follows_collider() else character.roll


## How much further than its clip the body leans in a role, and how far its middle is along the
## collider.
func _attitude(role: SwimGaits.Role) -> Vector2:
	var clip := _cast[role]
	var is_upright := clip.lean < PI / 4.0
	var middle := character.mover.stature / 2.0
	var trim := DIVING_TRIM if role == SwimGaits.Role.DIVE and clip.to_head > 0.0 else 0.0
	# A long model already lies level, so it must not tip over as the collider lies down.
	var level := 0.0 if is_upright else -minf(clip.lean, character.axis.angle_to(Vector3.UP))
	var is_stroke := role in [SwimGaits.Role.SWIM, SwimGaits.Role.DIVE, SwimGaits.Role.DASH]
	if role == SwimGaits.Role.TREAD:
		return Vector2(level, lerpf(middle, _floating(clip, 0.0, HEAD_TREADING), _gaits.afloat))
	if not is_stroke:
		return Vector2(level, (clip.middle.y - clip.floor_height) * model.scale.y)
	if _follows_collider():
		return Vector2(-clip.lean - trim, middle)
	if role == SwimGaits.Role.SWIM:
		var lean := SWIMMING_LEAN - clip.lean if is_upright else 0.0
		return Vector2(lean, _floating(clip, lean, HEAD_SWIMMING))
	return Vector2(PI / 2.0 - clip.lean - trim - deg_to_rad(character.pitch), middle)


## The height of the body's middle at which its head has this [param clearance] over the surface.
func _floating(clip: SwimClip, lean: float, clearance: float) -> float:
	var height := character.settings.height
	var to_head := clip.to_head * model.scale.y
	if to_head == 0.0 and clip.lean < PI / 4.0:
		to_head = 0.43 * height
	# A long body with no head lies awash.
	var above := clearance if to_head > 0.0 else -HEAD_SWIMMING
	return (character.reading.immersion + above) * height - to_head * cos(clip.lean + lean)
