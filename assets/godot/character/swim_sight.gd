class_name SwimSight
extends SwimCameraHost
## Answers what the camera's rules ask, from Godot's physics and the character's water.

var camera: SwimCamera

var _ball := SphereShape3D.new()


func _init(asker: SwimCamera) -> void:
	camera = asker


func is_under_water(point: Vector3) -> bool:
	return point.y <= surface_at(point)


func surface_at(point: Vector3) -> float:
	var sample: SwimSample = camera.character.water_query.call(point)
	return sample.height if sample != null else -INF


func cast_ball(from: Vector3, to: Vector3, radius: float) -> float:
	_ball.radius = radius
	var query := SwimMover.query_with(_ball)
	query.transform.origin = from
	query.motion = to - from
	query.collision_mask = camera.character.collision_mask
	query.exclude = _characters()
	return camera.get_world_3d().direct_space_state.cast_motion(query)[0]


func is_in_solid(point: Vector3) -> bool:
	var query := PhysicsPointQueryParameters3D.new()
	query.position = point
	query.collision_mask = camera.character.collision_mask
	query.exclude = _characters()
	return not camera.get_world_3d().direct_space_state.intersect_point(query, 1).is_empty()


func may_have_hanging_water(from: Vector3, to: Vector3) -> bool:
	for fluid in camera.get_tree().get_nodes_in_group(SwimFluid.GROUP):
		var volume := fluid as SwimVolume
		if volume != null and volume.holds_fluid():
			var reach := volume.size.length() / 2.0 + from.distance_to(to)
			if from.distance_to(volume.global_position) < reach:
				return true
	return camera.minds_waterfalls


func is_under_still_water(point: Vector3) -> bool:
	var sample: SwimSample = camera.character.water_query.call(point)
	return sample != null and point.y <= sample.height - sample.wave_height


func still_normal(point: Vector3) -> Vector3:
	return camera.character.host.still_normal(point)


## No swimmer blocks the view.
func _characters() -> Array[RID]:
	var bodies: Array[RID] = []
	for character: SwimCharacter in camera.get_tree().get_nodes_in_group(SwimCharacter.GROUP):
		bodies.append(character.get_rid())
	return bodies
