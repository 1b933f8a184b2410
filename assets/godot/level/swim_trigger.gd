@tool
class_name SwimTrigger
extends Area3D
## Signals when the centre of one object enters or leaves its box or its sphere, at any speed.

signal entered
## The object has left, after an entry that counted.
signal left

const GROUP := &"swim_triggers"

## Whose centre it waits for: a [SwimCharacter], or any other node.
@export var object: Node3D
## Only the first entry counts.
@export var once := false
## After an entry, another does not count for this long.
@export_range(0.0, 30.0, 0.01, "or_greater", "suffix:s") var cooldown := 0.0
## A bubble is gone, and a switch is pressed, while the trigger is used up.
@export_enum("none", "bubble", "switch") var appearance := "none"
@export_storage var has_fired := false
@export_storage var is_occupied := false
## The object is inside, and its entry counted.
@export_storage var is_active := false
## How much of the cooldown is left.
@export_storage var wait_left := 0.0

var _last_center := Vector3.INF


func _ready() -> void:
	add_to_group(GROUP)
	if not Engine.is_editor_hint():
		# The characters have moved by then.
		process_physics_priority = 1
	set_physics_process(not Engine.is_editor_hint())
	add_child(SwimTriggerPicture.new())


func _physics_process(delta: float) -> void:
	wait_left = wait_left - delta if wait_left > delta + SwimMath.VECTOR_EPSILON else 0.0
	var is_inside := false
	var has_crossed := false
	if is_instance_valid(object) and object.can_process():
		var center := object.global_position
		if object is SwimCharacter:
			center = object.center()
			_last_center = object.last_center
		is_inside = _meets(center, center)
		has_crossed = is_inside or (_last_center.is_finite() and _meets(_last_center, center))
		_last_center = center
	var is_entering := not is_occupied and has_crossed and is_ready()
	is_occupied = is_inside
	if is_entering:
		is_active = true
		has_fired = true
		wait_left = cooldown
		entered.emit()
	if is_active and not is_inside:
		is_active = false
		left.emit()


## Whether an entry would count now.
func is_ready() -> bool:
	return wait_left == 0.0 and not (once and has_fired)


## The whole extents of its first shape.
func size() -> Vector3:
	for id in get_shape_owners():
		if shape_owner_get_shape_count(id) > 0:
			return _size_of(shape_owner_get_shape(id, 0))
	return Vector3.ZERO


## Whether the straight way between two points meets a shape. One that is no sphere counts as a box.
func _meets(from: Vector3, to: Vector3) -> bool:
	for id in get_shape_owners():
		if is_shape_owner_disabled(id) or shape_owner_get_shape_count(id) == 0:
			continue
		var shape := shape_owner_get_shape(id, 0)
		var own := (global_transform * shape_owner_get_transform(id)).affine_inverse()
		if shape is SphereShape3D:
			var nearest := Geometry3D.get_closest_point_to_segment(
				Vector3.ZERO, own * from, own * to
			)
			if nearest.length() <= shape.radius:
				return true
			continue
		var box := AABB(-_size_of(shape) / 2.0, _size_of(shape))
		if box.has_point(own * to) or box.intersects_segment(own * from, own * to) != null:
			return true
	return false


func _size_of(shape: Shape3D) -> Vector3:
	return shape.size if shape is BoxShape3D else shape.get_debug_mesh().get_aabb().size
