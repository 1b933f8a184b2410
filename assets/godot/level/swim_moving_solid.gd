class_name SwimMovingSolid
extends AnimatableBody3D
## Goes from its own place to each point of a path in straight lines, and spins. It carries and
## pushes what it meets, and waits where that has no room. It backs off from a character who
## struggles against it.

## It has reached the end of a straight part.
signal arrived

## One tick passes no more points than this, which bounds the work of a path with no length.
const MAX_LEGS_IN_A_TICK := 64
## It backs off once a character has struggled against it for this many seconds.
const PATIENCE := 2.0
## It then goes back through this many seconds of its move, and comes on again.
const RETREAT_SECONDS := 2.0
## All that a move changes, and that is put back if the move is blocked.
const PROGRESS: Array[StringName] = [
	&"leg", &"share", &"wait_left", &"turn", &"_home", &"_glide_left", &"_glide_gone"
]
## The properties that a [SwimStep] can send it to.
const GLIDING: Array[String] = ["position", "rotation_degrees"]

## The points that it visits after its own position. They stay where they are as it moves.
@export var path: Path3D
@export_range(0.0, 10.0, 0.01, "or_greater", "suffix:m/s") var speed := 1.0
## How long it waits at each point that it reaches.
@export_range(0.0, 10.0, 0.01, "or_greater", "suffix:s") var wait := 0.0
## What it does at the last point.
@export_enum("back_and_forth", "loop", "once") var repeat := "back_and_forth"
## How fast it turns about the world's axes, in degrees a second.
@export var spin := Vector3.ZERO
## The straight part of the round trip that it is on, and how much of that it has covered.
@export_storage var leg := 0
@export_storage var share := 0.0
@export_storage var wait_left := 0.0
## How far it has spun: the axis times the angle.
@export_storage var turn := Vector3.ZERO

## The position and the rotation that its motion starts from, where steps have sent each, and the
## seconds until they are there.
var _home := PackedVector3Array()
var _glide_to := PackedVector3Array()
var _glide_left := Vector2.ZERO
## How long each of those has been on its way, which is as far as it can go back.
var _glide_gone := Vector2.ZERO
var _resisted_seconds := 0.0
var _retreat_left := 0.0
var _crush_guard: SwimCrushGuard


func _ready() -> void:
	process_physics_priority = -2
	_home = [position, rotation_degrees]
	_glide_to = _home.duplicate()
	if path != null:
		path.top_level = true
	_crush_guard = SwimCrushGuard.new(self)


func _physics_process(delta: float) -> void:
	var before := PROGRESS.map(func(property: StringName) -> Variant: return get(property))
	var last_leg := leg
	_retreat_left = maxf(_retreat_left - delta, 0.0)
	var seconds := -delta if _retreat_left > 0.0 else delta
	_glide(seconds)
	if spin != Vector3.ZERO:
		var total := (_rotation_of(spin * deg_to_rad(seconds)) * _rotation_of(turn)).normalized()
		total = total if total.w >= 0.0 else -total
		turn = total.get_axis().normalized() * total.get_angle()
	if seconds < 0.0:
		_retreat(delta)
	else:
		_advance(delta)

	var facing := Basis(_rotation_of(turn)) * Basis.from_euler(_home[1] * deg_to_rad(1.0))
	var pose := Transform3D(facing, _start_of(leg).lerp(_start_of(leg + 1), share))
	if pose.is_equal_approx(transform):
		return
	if not _crush_guard.make_way(global_transform * transform.affine_inverse() * pose, delta):
		for index in PROGRESS.size():
			set(PROGRESS[index], before[index])
		if _crush_guard.is_resisted and _retreat_left == 0.0:
			_resisted_seconds += delta
		if _resisted_seconds >= PATIENCE:
			_resisted_seconds = 0.0
			_retreat_left = RETREAT_SECONDS
		return
	_resisted_seconds = 0.0
	transform = pose
	if leg > last_leg and seconds > 0.0:
		arrived.emit()


## Sends its position or its rotation to [param value]. Returns false for any other property.
func take_step(property: String, value: Variant, seconds: float) -> bool:
	var index := GLIDING.find(property)
	if index >= 0:
		_glide_to[index] = value
		_glide_left[index] = seconds
		_glide_gone[index] = 0.0
	return index >= 0


## Moves its home on toward where steps have sent it, or back if [param seconds] are negative.
func _glide(seconds: float) -> void:
	_home = _home.duplicate()
	for index in GLIDING.size():
		var taken := maxf(seconds, -_glide_gone[index])
		if taken >= _glide_left[index]:
			_home[index] = _glide_to[index]
			_glide_left[index] = 0.0
			_glide_gone[index] = 0.0
		else:
			_home[index] = _home[index].lerp(_glide_to[index], taken / _glide_left[index])
			_glide_left[index] -= taken
			_glide_gone[index] += taken


func _advance(seconds: float) -> void:
	var points := _point_count()
	var legs: int = {"back_and_forth": 2 * points, "loop": points + 1, "once": points}[repeat]
	for attempt in MAX_LEGS_IN_A_TICK:
		var waited := minf(wait_left, seconds)
		wait_left -= waited
		seconds -= waited
		if leg >= legs and repeat != "once":
			leg = 0
		if points == 0 or leg >= legs or seconds == 0.0 or speed == 0.0:
			return
		var leg_seconds := _start_of(leg).distance_to(_start_of(leg + 1)) / speed
		if seconds < (1.0 - share) * leg_seconds:
			share += seconds / leg_seconds
			return
		seconds -= (1.0 - share) * leg_seconds
		leg += 1
		share = 0.0
		wait_left = wait


## Goes back without waiting at any point. It stops where the trip starts, unless that is a loop.
func _retreat(seconds: float) -> void:
	if _point_count() == 0 or speed == 0.0:
		return
	for attempt in MAX_LEGS_IN_A_TICK:
		var leg_seconds := _start_of(leg).distance_to(_start_of(leg + 1)) / speed
		if seconds < share * leg_seconds:
			share -= seconds / leg_seconds
			return
		seconds -= share * leg_seconds
		share = 0.0
		if leg == 0 and repeat != "loop":
			return
		leg = _point_count() if leg == 0 else leg - 1
		share = 1.0
		wait_left = 0.0


## Where a straight part starts, in the parent's axes.
func _start_of(part: int) -> Vector3:
	var last := _point_count()
	var index := mini(part, last)
	if part > last and repeat != "once":
		index = maxi(2 * last - part, 0) if repeat == "back_and_forth" else 0
	if index == 0:
		return _home[0]
	return transform * to_local(path.to_global(path.curve.get_point_position(index - 1)))


func _point_count() -> int:
	return 0 if path == null or path.curve == null else path.curve.point_count


func _rotation_of(scaled_axis: Vector3) -> Quaternion:
	if scaled_axis == Vector3.ZERO:
		return Quaternion.IDENTITY
	return Quaternion(scaled_axis.normalized(), scaled_axis.length())
