class_name SwimTrace
extends Node
## After [code]-- --trace SECONDS[/code], plays the scene's timeline, prints each tick, and quits.
## With [code]--record FILE[/code] it also records that swim.

@export var character: SwimCharacter
@export var player: SwimPlayer
@export var recorder: SwimRecorder
## In order. Each has its time, [code]at[/code], and values of [SwimInput] or [code]respawn[/code].
@export var timeline: Array[Dictionary] = []

var _tick := 0
var _next := 0

@onready var _seconds := _argument("--trace").to_float()


func _ready() -> void:
	# After the character and its camera.
	process_physics_priority = 2
	set_physics_process(not _argument("--trace").is_empty())
	if not is_physics_processing():
		return
	player.process_mode = PROCESS_MODE_DISABLED
	if _argument("--record") and recorder.start(_argument("--record")) != OK:
		push_error("Cannot write " + _argument("--record"))
	get_tree().physics_frame.connect(_obey.bind(0.0), CONNECT_ONE_SHOT)


func _physics_process(delta: float) -> void:
	_tick += 1
	var feet := character.global_position
	var line := {
		"tick": _tick,
		"position": [feet.x, feet.y, feet.z],
		"state": SwimCharacter.State.keys()[character.state].to_lower(),
		"facing": character.facing,
		"pitch": character.pitch,
		"bank": character.bank,
		"axis": [character.axis.x, character.axis.y, character.axis.z],
		"stamina": character.stamina.left(),
		"breath": character.breath.left(),
	}
	var camera := get_viewport().get_camera_3d() as SwimCamera
	if camera != null:
		var shot := camera.trace(delta)
		var place := [shot.position.x, shot.position.y, shot.position.z]
		line.camera = {
			"position": place,
			"look": [shot.look.x, shot.look.y],
			"field_of_view": shot.field_of_view
		}
	print(JSON.stringify(line, "", false))
	_obey(_tick * delta)
	if (_tick + 0.5) * delta > _seconds:
		get_tree().paused = true
		get_tree().quit()


func _obey(time: float) -> void:
	while _next < timeline.size() and timeline[_next].at <= time + SwimMath.EPSILON:
		for key: String in timeline[_next]:
			if key == "respawn":
				character.respawn()
			elif key != "at":
				character.input.set(key, timeline[_next][key])
		_next += 1


func _argument(flag: String) -> String:
	var arguments := OS.get_cmdline_user_args()
	var index := arguments.find(flag)
	return arguments[index + 1] if index >= 0 and index + 1 < arguments.size() else ""
