class_name SwimCharacterHost
extends SwimHost
## Answers what the swim's rules ask, from Godot's physics and the character's water.

var character: SwimCharacter


func _init(whole: SwimCharacter) -> void:
	character = whole


func is_under_water(point: Vector3) -> bool:
	var sample: SwimSample = character.water_query.call(point)
	return sample != null and point.y <= sample.height


func surface_near(place: Vector2, surface: float, reach: float) -> float:
	var sample: SwimSample = character.water_query.call(SwimMath.at_height(place, surface - reach))
	return sample.height if sample != null else INF


func still_normal(point: Vector3) -> Vector3:
	var sample: SwimSample = character.water_query.call(point)
	return sample.still_normal if sample != null else Vector3.UP


func has_room_above(rise: float) -> bool:
	var mover := character.mover
	return mover.has_room(character.global_position + Vector3.UP * rise, mover.stature)


func can_grow(height: float) -> bool:
	return character.mover.has_room(character.global_position, height)


func has_room_to_stand(feet: Vector3) -> bool:
	return character.mover.has_room(feet, character.settings.height)


## Godot's own collisions push the capsule out of a slight overlap.
func nearest_room(feet: Vector3) -> Vector3:
	var mover := character.mover
	return feet if mover.has_room(feet, mover.stature, mover.radius / 2.0) else Vector3.INF


func ground_below(point: Vector3, reach: float) -> SwimContact:
	var ground := SwimContact.new()
	var hit := character.mover.ray_down(point, reach)
	if not hit.is_empty() and character.mover.is_walkable(hit.normal):
		ground.point = hit.position
		ground.normal = hit.normal
	return ground


func tell(name: String) -> void:
	character.events[name] = 0.0


func tell_speed(name: String, speed: float) -> void:
	character.events[name] = speed
