extends SceneTree
## Times the physics frames of an exported project, while its character swims ahead:
## godot --headless --path PROJECT --fixed-fps 60 --script /full/path/to/godot_tick.gd

## The first second is left out, since props are measured in it.
const WARM_UP := 60
const FRAMES := 600

var _started := 0
var _times: Array[float] = []


func _initialize() -> void:
	change_scene_to_file("res://swimlab/main.tscn")


func _physics_process(_delta: float) -> bool:
	_started = Time.get_ticks_usec()
	if InputMap.has_action(&"swim_forward"):
		Input.action_press(&"swim_forward")
	return false


## This runs once the physics frame is over, with its scripts and the engine's own step.
func _process(_delta: float) -> bool:
	_times.append((Time.get_ticks_usec() - _started) / 1000.0)
	if _times.size() < WARM_UP + FRAMES:
		return false
	var sorted := _times.slice(WARM_UP)
	sorted.sort()
	var median: float = sorted[roundi(0.5 * FRAMES)]
	print("median %.2f ms, 95th percentile %.2f ms" % [median, sorted[roundi(0.95 * FRAMES)]])
	return true
