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
## What has happened in this tick.
var _events: Array[Dictionary] = []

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
	get_tree().physics_frame.connect(_listen, CONNECT_ONE_SHOT)


func _physics_process(delta: float) -> void:
	_tick += 1
	var line := {
		"tick": _tick,
		"position": _numbers(character.global_position),
		"state": SwimCharacter.State.keys()[character.state].to_lower(),
		"facing": character.facing,
		"pitch": character.pitch,
		"bank": character.bank,
		"axis": _numbers(character.axis),
		"stamina": character.stamina.left(),
		"breath": character.breath.left(),
		"props": _places(SwimBuoyancy.GROUP, &"body"),
		"swimmers": _places(SwimBehavior.GROUP, &"character"),
		"events": _events,
	}
	var camera := get_viewport().get_camera_3d() as SwimCamera
	if camera != null:
		var shot := camera.trace(delta)
		line.camera = {
			"position": _numbers(shot.position),
			"look": [shot.look.x, shot.look.y],
			"field_of_view": shot.field_of_view
		}
	print(JSON.stringify(line, "", false))
	_events.clear()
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


func _listen() -> void:
	character.state_changed.connect(_note_state)
	character.move_event.connect(
		func(event: String, speed: float) -> void: _note({"kind": event, "speed": speed})
	)
	for course: SwimCourse in get_tree().get_nodes_in_group(SwimCourse.GROUP):
		course.gate_passed.connect(_note_gate)
		course.finished.connect(
			func(who: SwimCharacter, time: float) -> void:
				_note({"kind": "finish", "time": time, "object": _name_of(who)})
		)
	for trigger: SwimTrigger in get_tree().get_nodes_in_group(SwimTrigger.GROUP):
		var event := {"kind": "trigger", "trigger": trigger.name}
		trigger.entered.connect(_note.bind(event.merged({"entered": true})))
		trigger.left.connect(_note.bind(event.merged({"entered": false})))
	for behavior: SwimBehavior in get_tree().get_nodes_in_group(SwimBehavior.GROUP):
		behavior.touched.connect(_note.bind({"kind": "touch", "swimmer": behavior.character.name}))


func _note(event: Dictionary) -> void:
	_events.append({"tick": _tick + 1}.merged(event))


func _note_state(from: SwimCharacter.State, to: SwimCharacter.State) -> void:
	var names := SwimCharacter.STATE_NAMES
	# A respawn starts from no state.
	if from != SwimCharacter.State.NONE:
		_note({"kind": "state", "from": names[from], "to": names[to]})


func _note_gate(who: SwimCharacter, gate: SwimGate, split: float) -> void:
	_note({"kind": "gate", "gate": gate.name, "split": split, "object": _name_of(who)})


func _name_of(who: SwimCharacter) -> String:
	return "character" if who == character else "swimmers." + who.name


## The position of the body that each node of a [param group] has as its [param property].
func _places(group: StringName, property: StringName) -> Dictionary:
	var places := {}
	for node in get_tree().get_nodes_in_group(group):
		var body: Node3D = node.get(property)
		if body != null and body.can_process():
			places[body.name] = {"position": _numbers(body.global_position)}
	return places


func _numbers(vector: Vector3) -> Array[float]:
	return [vector.x, vector.y, vector.z]


func _argument(flag: String) -> String:
	var arguments := OS.get_cmdline_user_args()
	var index := arguments.find(flag)
	return arguments[index + 1] if index >= 0 and index + 1 < arguments.size() else ""
