class_name SwimLink
extends Node
## Reloads a character's tuning whenever its file changes, as it does under swimlab's live link.

signal reloaded

## A file's time is kept in whole seconds, so its contents are looked at this often instead.
const INTERVAL := 0.1

@export var character: SwimCharacter
## Runs the whole game's physics at the rate that the swim was tuned at.
@export var sets_tick_rate := false

var _digest := ""
var _waited := 0.0

@onready var _path := character.tuning.resource_path


func _ready() -> void:
	_follow_tick_rate()
	# An exported game has no file to watch.
	set_process(OS.has_feature("editor") and FileAccess.file_exists(_path))
	_digest = FileAccess.get_md5(_path) if is_processing() else ""


func _process(delta: float) -> void:
	_waited += delta
	if _waited < INTERVAL:
		return
	_waited = 0.0
	var digest := FileAccess.get_md5(_path)
	if digest == _digest:
		return
	_digest = digest
	var tuning := ResourceLoader.load(_path, "", ResourceLoader.CACHE_MODE_IGNORE) as SwimTuning
	if tuning != null:
		character.tuning = tuning
		_follow_tick_rate()
		reloaded.emit()


func _follow_tick_rate() -> void:
	if sets_tick_rate:
		Engine.physics_ticks_per_second = roundi(character.tuning.world.tick_rate)
