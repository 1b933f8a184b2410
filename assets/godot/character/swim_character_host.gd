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
	var nearest := INF
	# From below, the floor of an air pocket may hide the surface. From above, another water may.
	for height: float in [surface - reach, surface]:
		var sample: SwimSample = character.water_query.call(SwimMath.at_height(place, height))
		if sample != null and absf(sample.height - surface) < absf(nearest - surface):
			nearest = sample.height
	return nearest


func still_normal(point: Vector3) -> Vector3:
	var sample: SwimSample = character.water_query.call(point)
	return sample.still_normal if sample != null else Vector3.UP


func has_room_above(rise: float) -> bool:
	var center := character.center() + Vector3.UP * rise
	return character.mover.has_room(center, character.axis, character.mover.stature)


func can_grow(height: float) -> bool:
	var center := character.center() + Vector3.UP * (height - character.mover.stature) / 2.0
	return character.mover.has_room(center, character.axis, height)


func has_room_to_stand(feet: Vector3) -> bool:
	var height := character.settings.height
	return character.mover.has_room(feet + Vector3.UP * height / 2.0, Vector3.UP, height)


func nearest_room(feet: Vector3, axis: Vector3) -> Vector3:
	return feet + character.mover.way_out(feet + Vector3.UP * character.mover.stature / 2.0, axis)


func cast_ray(from: Vector3, to: Vector3) -> SwimContact:
	var contact := SwimContact.new()
	var hit := character.mover.ray(from, to)
	if not hit.is_empty():
		contact.point = hit.position
		contact.normal = hit.normal
	return contact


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
