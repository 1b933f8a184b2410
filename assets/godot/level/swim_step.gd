class_name SwimStep
extends Node
## Sets properties of a node or calls one of its methods, a delay after a signal.
##
## A target with a method [code]take_step(property, value, seconds)[/code] is asked first, and
## returns whether it has made the change itself.

## The types that change over time. Any other changes at once.
const GRADUAL: Array[int] = [TYPE_FLOAT, TYPE_VECTOR2, TYPE_VECTOR3, TYPE_COLOR]
## A target's note of the step that last set each property. A later step takes over from an earlier.
const SETTERS := &"swim_setters"
## A level's note of what resources held before its steps changed them.
const ORIGINALS := &"swim_originals"

## The node whose signal runs the step. Without one, it runs as the game starts.
@export var source: Node
@export var source_signal: StringName
@export_range(0.0, 10.0, 0.01, "or_greater", "suffix:s") var delay := 0.0
@export var target: Node
## The new values by their properties, which can lead through resources and arrays, such as
## [code]waves:0:amplitude[/code].
@export var values := {}
## How long the values take to arrive.
@export_range(0.0, 10.0, 0.01, "or_greater", "suffix:s") var seconds := 0.0
@export var method: StringName
@export var arguments := []

## How much longer each run of the step waits.
var _delays: Array[float] = []
## The values that are on their way, as they were when they started.
var _starts: Dictionary[String, Variant] = {}
var _elapsed := 0.0


func _ready() -> void:
	# It comes before the water and the characters, and goes on if its trigger is turned off.
	process_physics_priority = -3
	process_mode = PROCESS_MODE_PAUSABLE
	set_physics_process(false)
	if source_signal.is_empty():
		run()
	elif source != null:
		source.connect(source_signal, run)


func _physics_process(delta: float) -> void:
	while not _delays.is_empty() and _delays[0] <= SwimMath.VECTOR_EPSILON:
		_delays.pop_front()
		if is_instance_valid(target):
			_begin()
	for index in _delays.size():
		_delays[index] -= delta
	_elapsed += delta
	for property: String in _starts.keys():
		var is_mine := (
			is_instance_valid(target) and is_same(_setters()[property], get_instance_id())
		)
		if is_mine:
			_write(
				property, lerp(_starts[property], values[property], minf(_elapsed / seconds, 1.0))
			)
		if not is_mine or _elapsed >= seconds:
			_starts.erase(property)
	set_physics_process(not _delays.is_empty() or not _starts.is_empty())


## Carries the step out once its delay has passed, in the next physics tick at the earliest.
func run() -> void:
	_delays.append(delay)
	set_physics_process(true)


func _begin() -> void:
	_elapsed = 0.0
	for property: String in values:
		var value: Variant = values[property]
		_setters()[property] = get_instance_id()
		if target.has_method(&"take_step") and target.take_step(property, value, seconds):
			continue
		var start: Variant = _holder(property).get(_last_name(property))
		if seconds > 0.0 and typeof(value) in GRADUAL and typeof(start) == typeof(value):
			_starts[property] = start
		else:
			_write(property, get_node(value) if value is NodePath else value)
			if property == "position":
				target.reset_physics_interpolation()
	if not method.is_empty():
		target.callv(method, arguments)


func _write(property: String, value: Variant) -> void:
	var holder := _holder(property)
	if holder is Resource and owner != null:
		_remember(owner, holder, _last_name(property))
	holder.set(_last_name(property), value)


## The node or the resource that has the last part of [param property].
func _holder(property: String) -> Object:
	var holder: Variant = target
	for part in property.split(":").slice(0, -1):
		holder = holder[part.to_int()] if holder is Array else holder.get(part)
	return holder


func _last_name(property: String) -> String:
	return property.get_slice(":", property.get_slice_count(":") - 1)


func _setters() -> Dictionary:
	if not target.has_meta(SETTERS):
		target.set_meta(SETTERS, {})
	return target.get_meta(SETTERS)


## Godot keeps resources when a level restarts, so what steps change is put back as it ends.
static func _remember(level: Node, resource: Resource, property: String) -> void:
	if not level.has_meta(ORIGINALS):
		level.set_meta(ORIGINALS, {})
		level.tree_exiting.connect(_restore.bind(level), CONNECT_ONE_SHOT)
	level.get_meta(ORIGINALS).get_or_add([resource, property], resource.get(property))


static func _restore(level: Node) -> void:
	var originals: Dictionary = level.get_meta(ORIGINALS)
	for key: Array in originals:
		key[0].set(key[1], originals[key])
	level.remove_meta(ORIGINALS)
