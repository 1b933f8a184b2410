class_name SwimPlayer
extends Node
## Gives a character the keyboard, the mouse and a pad. A click takes the mouse, and Esc frees it.
##
## It adds each of its actions that the project lacks, so define them in the Input Map to rebind.

## As an event's device, it matches every pad and keyboard.
const ALL_DEVICES := -1
## A flyer goes on turning for at most this long after the mouse has stopped.
const STEERING_SECONDS := 0.15
## The actions that are not the character's buttons, with their keys and pad buttons.
const OTHER_BINDINGS := {
	"forward": ["W"],
	"back": ["S"],
	"left": ["A"],
	"right": ["D"],
	"roll_left": ["Z"],
	"roll_right": ["X"],
	"look_up": [],
	"look_down": [],
	"look_left": [],
	"look_right": [],
	"respawn": ["R", "PadSelect"],
}
## The pad's buttons, by their names in [SwimBindings].
const PAD_BUTTONS := {
	"PadSouth": JOY_BUTTON_A,
	"PadEast": JOY_BUTTON_B,
	"PadWest": JOY_BUTTON_X,
	"PadNorth": JOY_BUTTON_Y,
	"PadLeftThumb": JOY_BUTTON_LEFT_STICK,
	"PadRightThumb": JOY_BUTTON_RIGHT_STICK,
	"PadLeftTrigger": JOY_BUTTON_LEFT_SHOULDER,
	"PadRightTrigger": JOY_BUTTON_RIGHT_SHOULDER,
	"PadSelect": JOY_BUTTON_BACK,
}
const PAD_TRIGGERS := {
	"PadLeftTrigger2": JOY_AXIS_TRIGGER_LEFT, "PadRightTrigger2": JOY_AXIS_TRIGGER_RIGHT
}
## Each is an axis, and the way that it is pushed.
const AXES := {
	&"swim_forward": Vector2i(JOY_AXIS_LEFT_Y, -1),
	&"swim_back": Vector2i(JOY_AXIS_LEFT_Y, 1),
	&"swim_left": Vector2i(JOY_AXIS_LEFT_X, -1),
	&"swim_right": Vector2i(JOY_AXIS_LEFT_X, 1),
	&"swim_roll_left": Vector2i(JOY_AXIS_RIGHT_X, -1),
	&"swim_roll_right": Vector2i(JOY_AXIS_RIGHT_X, 1),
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
## The degrees, right and down, that the mouse has yet to turn a flyer by.
var _steering := Vector2.ZERO


func _ready() -> void:
	process_physics_priority = -2
	var bindings := OTHER_BINDINGS.merged(SwimBindings.DEFAULTS)
	for button: String in bindings:
		if not InputMap.has_action("swim_" + button):
			_add_action("swim_" + button, bindings[button])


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
	if not character.is_flying():
		_turn(look * stick_sensitivity * delta)


func _physics_process(delta: float) -> void:
	if _wants_respawn:
		_wants_respawn = false
		character.respawn()
	character.input.move = _stick(&"swim_left", &"swim_right", &"swim_back", &"swim_forward")
	character.input.roll = Input.get_axis(&"swim_roll_left", &"swim_roll_right")
	_steer_flyer(delta)
	for button: String in SwimBindings.DEFAULTS:
		# A tap between two ticks counts too.
		var action := "swim_" + button
		character.input.set(
			button, Input.is_action_pressed(action) or Input.is_action_just_pressed(action)
		)


## Pushes the stick as far as the mouse's motion needs.
func _steer_flyer(delta: float) -> void:
	var swim := character.rules.swim
	var rates := Vector2(maxf(swim.turn_rate, 1.0), SwimFlying.pitch_rate(swim))
	var push := (_steering / (rates * delta)).clampf(-1.0, 1.0)
	_steering = (_steering - push * rates * delta).clamp(
		-rates * STEERING_SECONDS, rates * STEERING_SECONDS
	)
	push.y *= -1.0 if character.invert_pitch else 1.0
	character.input.move = (character.input.move + push).clampf(-1.0, 1.0)


## By degrees to the right and down.
func _turn(by: Vector2) -> void:
	if character.is_flying():
		_steering += Vector2(by.x, -by.y if invert_look else by.y)
		return
	character.input.heading -= by.x
	character.input.pitch = clampf(
		character.input.pitch + (by.y if invert_look else -by.y), -90.0, 90.0
	)


func _stick(left: StringName, right: StringName, less: StringName, more: StringName) -> Vector2:
	var push := Input.get_vector(left, right, less, more, dead_zone)
	return push.normalized() * pow(push.length(), response_curve)


func _add_action(action: StringName, bindings: Array) -> void:
	InputMap.add_action(action)
	if action in AXES:
		_bind_axis(action, AXES[action])
	for binding: String in bindings:
		if binding in PAD_TRIGGERS:
			_bind_axis(action, Vector2i(PAD_TRIGGERS[binding], 1))
		elif binding in PAD_BUTTONS:
			var button := InputEventJoypadButton.new()
			button.button_index = PAD_BUTTONS[binding]
			_bind(action, button)
		elif binding == "MouseRight":
			var click := InputEventMouseButton.new()
			click.button_index = MOUSE_BUTTON_RIGHT
			_bind(action, click)
		else:
			var key := InputEventKey.new()
			key.physical_keycode = OS.find_keycode_from_string(
				binding.replace("LeftShift", "Shift").replace("LeftControl", "Ctrl")
			)
			_bind(action, key)


func _bind_axis(action: StringName, push: Vector2i) -> void:
	var motion := InputEventJoypadMotion.new()
	motion.axis = push.x as JoyAxis
	motion.axis_value = push.y
	_bind(action, motion)


func _bind(action: StringName, event: InputEvent) -> void:
	event.device = ALL_DEVICES
	InputMap.action_add_event(action, event)
