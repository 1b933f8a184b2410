class_name SwimCamera
extends Camera3D
## swimlab's camera: at the character's eye, behind it or beside it, as its tuning says.

@export var character: SwimCharacter
## Under water, it sees through the water's colour.
@export var tints_under_water := true
## Turn this on if your own water has waterfalls. It then stays on the character's side of them.
@export var minds_waterfalls := false

var _rules := SwimCameraSettings.new()
var _memory := SwimCameraMemory.new()
var _sight := SwimSight.new(self)
var _last_look := Vector2.ZERO
var _shot := SwimShot.new()
## The character as it was for that shot.
var _subject := SwimSubject.new()
var _tint := SwimUnderWater.new()
## Physics on its own thread answers only during a tick, so the rules then run in ticks.
var _runs_in_ticks: bool = ProjectSettings.get_setting("physics/3d/run_on_separate_thread")

## The side view moves the near plane, to cut away what is in front of the character.
@onready var _usual_near := near


func _ready() -> void:
	top_level = true
	process_physics_priority = 1
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	add_child(_tint)
	for jump: Signal in [character.respawned, character.teleported]:
		jump.connect(func() -> void: _memory.has_rig = false)


## Turns the view after the character. That steers it too, so it keeps to the physics ticks.
func _physics_process(delta: float) -> void:
	var input := character.input
	_rules.read(character.tuning)
	if Vector2(input.heading, input.pitch) != _last_look:
		_memory.left_alone = 0.0
	var subject := SwimSubject.of(character.body(), character.memory, character.rules, _look())
	_last_look = SwimFollow.turn_view(_memory, _rules, subject, input.move, delta)
	input.heading = _last_look.x
	input.pitch = _last_look.y
	if _runs_in_ticks:
		_aim(character.global_position, delta)


func _process(delta: float) -> void:
	var feet := character.get_global_transform_interpolated().origin
	if not _runs_in_ticks:
		_rules.read(character.tuning)
		_aim(feet, delta)
	if _memory.has_rig:
		var look := _shot.look + _look() - _subject.look
		position = _shot.position + feet - _subject.feet
		rotation_degrees = Vector3(look.y, look.x + 180.0, 0.0)
		fov = _shot.field_of_view
		near = maxf(_usual_near, _shot.cut_distance)


## What it shows after this tick. From then on it runs in ticks, as it does in swimlab's trace.
func trace(delta: float) -> SwimShot:
	if not _runs_in_ticks:
		_runs_in_ticks = true
		_aim(character.global_position, delta)
	return _shot


func _look() -> Vector2:
	return _rules.allowed_look(Vector2(character.input.heading, character.input.pitch))


func _aim(feet: Vector3, delta: float) -> void:
	var body := character.body()
	body.feet = feet
	var subject := SwimSubject.of(body, character.memory, character.rules, _look())
	subject.moved = feet - _subject.feet
	_subject = subject
	_shot = SwimFraming.aim(_memory, _rules, subject, delta, _sight)
	var is_section := _shot.cut_distance > _usual_near
	var sample: SwimSample = null
	if tints_under_water and current and (is_section or _shot.under_water):
		sample = character.water_query.call(feet if is_section else _shot.position)
	_tint.look_through(sample, is_section)
