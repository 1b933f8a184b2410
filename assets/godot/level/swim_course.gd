class_name SwimCourse
extends Node3D
## Times every [SwimCharacter] through the [SwimGate] nodes that are its children. One that
## respawns on the way starts from the last gate that it passed.

## [param split] is the time since the first gate.
signal gate_passed(character: SwimCharacter, gate: SwimGate, split: float)
signal finished(character: SwimCharacter, time: float)

const GROUP := &"swim_courses"

var _splits: Dictionary[SwimCharacter, PackedFloat64Array] = {}
var _clocks: Dictionary[SwimCharacter, float] = {}


func _ready() -> void:
	add_to_group(GROUP)
	# The characters have moved by then.
	process_physics_priority = 1


func _physics_process(delta: float) -> void:
	var all := gates()
	for character: SwimCharacter in get_tree().get_nodes_in_group(SwimCharacter.GROUP):
		if character not in _splits:
			_restart(character)
			character.respawned.connect(_restart.bind(character))
			character.tree_exiting.connect(_forget.bind(character))
		if character.can_process() and gates_passed(character) < all.size():
			_advance(character, all, delta)
	var camera := get_viewport().get_camera_3d() as SwimCamera
	var next := gates_passed(camera.character) if camera != null else 0
	for index in all.size():
		var is_passed := index < next
		all[index].look = SwimGate.Look.PASSED if is_passed else int(index == next) as SwimGate.Look


## The gates that are turned on, in the order in which they are passed.
func gates() -> Array[SwimGate]:
	var found: Array[SwimGate] = []
	for child in get_children():
		if child is SwimGate and child.process_mode != PROCESS_MODE_DISABLED:
			found.append(child)
	found.sort_custom(
		func(a: SwimGate, b: SwimGate) -> bool:
			return [a.order, String(a.name)] < [b.order, String(b.name)]
	)
	return found


func gates_passed(character: SwimCharacter) -> int:
	return _splits[character].size() if character in _splits else 0


## The seconds since [param character] passed the first gate, up to the last.
func clock(character: SwimCharacter) -> float:
	return _clocks.get(character, 0.0)


## Passes every gate that the character's move has entered, each at its time within the tick.
func _advance(character: SwimCharacter, all: Array[SwimGate], delta: float) -> void:
	var from := character.last_center
	var to := character.center()
	var counted := 0.0
	for index in range(gates_passed(character), all.size()):
		var entry := all[index].entry(from.lerp(to, counted), to)
		if entry < 0.0:
			break
		var share := entry * (1.0 - counted)
		counted += share
		_clocks[character] = 0.0 if index == 0 else clock(character) + share * delta
		_splits[character].append(clock(character))
		character.checkpoint = null
		if index + 1 < all.size():
			character.checkpoint = SwimCheckpoint.new(
				all[index].global_position, all[index + 1].global_position, from.lerp(to, counted)
			)
		all[index].passed.emit(character)
		gate_passed.emit(character, all[index], clock(character))
	if gates_passed(character) == all.size():
		finished.emit(character, clock(character))
	elif gates_passed(character) > 0:
		_clocks[character] += (1.0 - counted) * delta


func _restart(character: SwimCharacter) -> void:
	if character.checkpoint == null or character not in _splits:
		_splits[character] = PackedFloat64Array()
		_clocks[character] = 0.0


func _forget(character: SwimCharacter) -> void:
	character.respawned.disconnect(_restart)
	character.tree_exiting.disconnect(_forget)
	_splits.erase(character)
	_clocks.erase(character)
