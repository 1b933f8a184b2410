class_name SwimPlayer
extends Node
## Gives a character the keyboard, the mouse and a pad. A click takes the mouse, and Esc frees it.
##
## It adds each of its actions that the project lacks, so define them in the Input Map to rebind.

## As an event's device, it matches every pad and keyboard.
const ALL_DEVICES := -1
const KEYS := {
	&"swim_forward": KEY_W,
	&"swim_back": KEY_S,
	&"swim_left": KEY_A,
	&"swim_right": KEY_D,
	&"swim_jump": KEY_SPACE,
	&"swim_crouch": KEY_C,
	&"swim_sprint": KEY_SHIFT,
	&"swim_dash": KEY_Q,
	&"swim_respawn": KEY_R,
}
const BUTTONS := {
	&"swim_jump": JOY_BUTTON_A,
	&"swim_crouch": JOY_BUTTON_B,
	&"swim_sprint": JOY_BUTTON_LEFT_STICK,
	&"swim_respawn": JOY_BUTTON_BACK,
}
## Each is an axis, and the way that it is pushed.
const AXES := {
	&"swim_forward": Vector2i(JOY_AXIS_LEFT_Y, -1),
	&"swim_back": Vector2i(JOY_AXIS_LEFT_Y, 1),
	&"swim_left": Vector2i(JOY_AXIS_LEFT_X, -1),
	&"swim_right": Vector2i(JOY_AXIS_LEFT_X, 1),
	&"swim_dash": Vector2i(JOY_AXIS_TRIGGER_RIGHT, 1),
	&"swim_look_up": Vector2i(JOY_AXIS_RIGHT_Y, -1),
	&"swim_look_down": Vector2i(JOY_AXIS_RIGHT_Y, 1),
	&"swim_look_left": Vector2i(JOY_AXIS_RIGHT_X, -1),
	&"swim_look_right": Vector2i(JOY_AXIS_RIGHT_X, 1),
}

@export var character: SwimCharacter
## In degrees for each pixel.
@export var mouse_sensitivity := 0.12
## In degrees a second.
@export var stick_sensitivity := 200.0
@export var invert_look := false
@export_range(0.0, 0.9) var dead_zone := 0.15
## The power that a stick's travel is raised to.
@export_range(0.2, 5.0) var response_curve := 1.0

var _wants_respawn := false


func _ready() -> void:
	process_physics_priority = -2
	for action: StringName in KEYS.merged(AXES):
		if not InputMap.has_action(action):
			_add_action(action)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.is_pressed():
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed(&"ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif event.is_action_pressed(&"swim_respawn"):
		_wants_respawn = true
	elif event is InputEventMouseMotion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		_turn(event.screen_relative * mouse_sensitivity)


func _process(delta: float) -> void:
	var look := _stick(&"swim_look_left", &"swim_look_right", &"swim_look_up", &"swim_look_down")
	_turn(look * stick_sensitivity * delta)


func _physics_process(_delta: float) -> void:
	if _wants_respawn:
		_wants_respawn = false
		character.respawn()
	character.input.move = _stick(&"swim_left", &"swim_right", &"swim_back", &"swim_forward")
	for button: String in ["jump", "crouch", "sprint", "dash"]:
		# A tap between two ticks counts too.
		var action := "swim_" + button
		character.input.set(
			button, Input.is_action_pressed(action) or Input.is_action_just_pressed(action)
		)


## By degrees to the right and down.
func _turn(by: Vector2) -> void:
	character.input.heading -= by.x
	character.input.pitch = clampf(
		character.input.pitch + (by.y if invert_look else -by.y), -90.0, 90.0
	)


func _stick(left: StringName, right: StringName, less: StringName, more: StringName) -> Vector2:
	var push := Input.get_vector(left, right, less, more, dead_zone)
	return push.normalized() * pow(push.length(), response_curve)


func _add_action(action: StringName) -> void:
	InputMap.add_action(action)
	if action in KEYS:
		var key := InputEventKey.new()
		key.physical_keycode = KEYS[action]
		_bind(action, key)
	if action in BUTTONS:
		var button := InputEventJoypadButton.new()
		button.button_index = BUTTONS[action]
		_bind(action, button)
	if action in AXES:
		var motion := InputEventJoypadMotion.new()
		motion.axis = AXES[action].x
		motion.axis_value = AXES[action].y
		_bind(action, motion)


func _bind(action: StringName, event: InputEvent) -> void:
	event.device = ALL_DEVICES
	InputMap.action_add_event(action, event)
