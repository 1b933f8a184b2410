class_name SwimReading
extends RefCounted
## The character's one look at the water in each tick.

## The wet share of the line from the feet to standing height.
var immersion := 0.0
## The height of the surface over the highest wet point, or under the feet.
var surface := -INF
var normal := Vector3.UP
## At the middle of the wet part: the water that the swimmer moves through.
var middle := SwimSample.new()
## The same, as the rules of the swim read it.
var water := SwimWaterReading.new()


func take(character: SwimCharacter) -> void:
	_sample(character)
	water.immersion = immersion
	water.surface = surface
	water.has_surface = is_finite(surface)
	water.normal = normal
	water.velocity = middle.velocity
	water.stream_force = middle.stream_force
	water.density = middle.density
	water.friction = middle.friction
	water.is_waterfall = SwimSensor.is_waterfall(middle.still_normal)
	water.depth = fluid_height(character) if is_finite(surface) else 0.0


func _sample(character: SwimCharacter) -> void:
	var feet := _line_start(character)
	var height := character.settings.height
	immersion = 0.0
	surface = -INF
	normal = Vector3.UP
	middle = SwimSample.new()
	if not character.settings.sensor.enabled:
		return
	var longest := 0.0
	var center := feet
	var counted := feet.y
	# The feet and the head may be in different water, or only one of them in any.
	for point: Vector3 in [feet, feet + Vector3.UP * height]:
		var sample: SwimSample = character.water_query.call(point)
		if sample == null or sample.height <= surface:
			continue
		surface = sample.height
		normal = sample.normal
		var bottom := maxf(sample.bottom, counted)
		counted = clampf(surface, counted, feet.y + height)
		immersion += maxf(counted - bottom, 0.0) / height
		if counted - bottom > longest:
			longest = counted - bottom
			center.y = (bottom + counted) / 2.0
	var found: SwimSample = character.water_query.call(center) if longest > 0.0 else null
	if found != null:
		middle = found
		middle.flow = character.allowed_motion(middle.flow)
		middle.stream_force = character.allowed_motion(middle.stream_force)


## The bottom of the line: the feet, unless a lying capsule has left them under the floor.
func _line_start(character: SwimCharacter) -> Vector3:
	var feet := character.global_position
	if character.axis == Vector3.UP:
		return feet
	var center := character.center()
	return character.mover.ray_down(center, center.y - feet.y).get("position", feet)


## From the surface down to the floor.
func fluid_height(character: SwimCharacter) -> float:
	var from := character.center()
	var floor_hit := character.mover.ray_down(from, from.y - maxf(middle.bottom, from.y - 1000.0))
	return surface - (middle.bottom if floor_hit.is_empty() else floor_hit.position.y)


## The acceleration that streams give the body.
func stream() -> Vector3:
	return middle.stream_force / 1000.0 * immersion
