class_name SwimModelLoader
extends ResourceFormatLoader
## Reads a glTF file that Godot's editor has yet to import, so that a fresh export plays at once.


func _get_recognized_extensions() -> PackedStringArray:
	return ["glb", "gltf"]


func _recognize_path(path: String, _type: StringName) -> bool:
	var is_model := path.get_extension() in _get_recognized_extensions()
	return is_model and path.begins_with("res://") and not FileAccess.file_exists(path + ".import")


func _handles_type(type: StringName) -> bool:
	return type == &"PackedScene"


func _get_resource_type(path: String) -> String:
	return "PackedScene" if _recognize_path(path, &"") else ""


func _load(path: String, _original: String, _use_sub_threads: bool, _cache_mode: int) -> Variant:
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	var error := document.append_from_file(ProjectSettings.globalize_path(path), state)
	if error != OK:
		return error
	var root := document.generate_scene(state)
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	return scene
