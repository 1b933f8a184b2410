class_name SwimPart
extends RefCounted
## A part of a [SwimCharacter] that works with Godot's physics.

var character: SwimCharacter


func _init(whole: SwimCharacter) -> void:
	character = whole
