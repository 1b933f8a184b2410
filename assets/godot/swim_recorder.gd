class_name SwimRecorder
extends Node
## Records a character's swim as the CSV that [code]swimlab fit[/code] reads. Start it at rest.

## The columns that come before those of the buttons.
const AXES := "time,x,y,z,move_right,move_forward,heading,pitch,move_roll"

@export var character: SwimCharacter

var _file: FileAccess
var _time := 0.0


func _ready() -> void:
	# After the input is set, and before the character moves.
	process_physics_priority = -1


func _physics_process(delta: float) -> void:
	if _file == null:
		return
	var feet := character.global_position
	var input := character.input
	var row: Array[float] = [
		_time, feet.x, feet.y, feet.z, input.move.x, input.move.y, input.heading
	]
	var limits := character.tuning.camera.pitch_limits
	row.append(clampf(input.pitch, limits.x, limits.y))
	row.append(input.roll)
	for button: String in SwimBindings.DEFAULTS:
		row.append(float(input.get(button)))
	_file.store_line(",".join(row.map(func(number: float) -> String: return String.num(number, 6))))
	_time += delta


func is_recording() -> bool:
	return _file != null


func start(path: String) -> Error:
	_file = FileAccess.open(path, FileAccess.WRITE)
	if _file == null:
		return FileAccess.get_open_error()
	_file.store_line(AXES + "," + ",".join(SwimBindings.DEFAULTS.keys()))
	_time = 0.0
	return OK


func stop() -> void:
	_file = null
