class_name SwimPart
extends RefCounted
## A state or a move of a [SwimCharacter].

var body: SwimCharacter


func _init(character: SwimCharacter) -> void:
	body = character


## Forgets what it was doing.
func reset() -> void:
	pass
