@tool
class_name SwimPlacement
extends RefCounted
## Fits a character into the place where it is put. At its start it may lie down, and at a respawn
## it may also move.
# It is generated from kernel/placement.rs in swimlab's source.

## The search goes this many steps from the wanted place on each axis, and they add up to the
## character's height.
const SEARCH_STEPS := 10
## A capsule that is no deeper than this many heights in a solid counts as clear of it.
const TOLERANCE := 0.011


## Lays down a body with the [code]body[/code] collider that has no room to stand where it is, as in
## a tunnel.
static func lie_down_to_fit(body: SwimBody, settings: SwimCharacterSettings,
		host: SwimHost) -> void:
	if not host.has_room_above(0.0) and _can_lie_at(body.feet, body, settings, host):
		body.axis = _lying_axis(body, settings)


## Moves the body to a near place where it overlaps nothing, and which can be seen from the open
## point [code]anchor[/code]. The line of sight keeps it on the right side of a thin floor or wall.
## With no such place, it stays.
static func make_room(body: SwimBody, settings: SwimCharacterSettings, anchor: Vector3,
		host: SwimHost) -> void:
	if host.has_room_above(0.0) and _is_in_sight(anchor, body.center(), host):
		return
	# The anchor's own surroundings are tried last, for a wanted place that is buried deep.
	var under_anchor := anchor - Vector3.UP * (body.height / 2.0)
	if settings.is_side_on():
		under_anchor.z = body.feet.z
	if (
		_move_near(body.feet, body, settings, anchor, host)
		or (under_anchor.distance_to(body.feet) > body.radius
		and _move_near(under_anchor, body, settings, anchor, host))
	):
		body.axis = Vector3.UP if host.has_room_to_stand(body.feet) else _lying_axis(body, settings)
		body.lift = 0.0


## Searches ever larger cubes around [code]origin[/code], and returns whether it has moved the body
## to an open place.
static func _move_near(origin: Vector3, body: SwimBody, settings: SwimCharacterSettings,
		anchor: Vector3, host: SwimHost) -> bool:
	for steps in range(0, SEARCH_STEPS + 1):
		if _move_onto_cube(origin, steps, body, settings, anchor, host):
			return true
	return false


## Moves the body to the nearest open place on the faces of a cube that reaches [code]steps[/code]
## from [code]origin[/code], if there is one.
static func _move_onto_cube(origin: Vector3, steps: int, body: SwimBody,
		settings: SwimCharacterSettings, anchor: Vector3, host: SwimHost) -> bool:
	var step := body.height / float(SEARCH_STEPS)
	var nearest_squared := INF
	var depth_steps := 0 if settings.is_side_on() else steps
	# Higher places come first, so that they win a tie.
	for down in range(-steps, steps + 1):
		for x in range(-steps, steps + 1):
			for z in range(-depth_steps, depth_steps + 1):
				var offset := Vector3(float(x), float(-down), float(z))
				var is_on_face := (
					maxf(maxf(absf(offset.x), absf(offset.y)), absf(offset.z)) == float(steps)
				)
				var feet := origin + offset * step
				if (
					is_on_face and offset.length_squared() < nearest_squared
					and _is_open(feet, body, settings, anchor, host)
				):
					body.feet = feet
					nearest_squared = offset.length_squared()
	return is_finite(nearest_squared)


static func _is_open(feet: Vector3, body: SwimBody, settings: SwimCharacterSettings,
		anchor: Vector3, host: SwimHost) -> bool:
	return (
		_is_in_sight(anchor, feet + Vector3.UP * (body.height / 2.0), host)
		and (host.has_room_to_stand(feet) or _can_lie_at(feet, body, settings, host))
	)


## It lies down only under a roof. A body that is merely sunk into the floor is pushed out of that,
## and stays standing.
static func _can_lie_at(feet: Vector3, body: SwimBody, settings: SwimCharacterSettings,
		host: SwimHost) -> bool:
	var center := feet + Vector3.UP * (body.stature / 2.0)
	return (
		settings.swim.collider == "body"
		and not _is_in_sight(center, center + Vector3.UP * body.stature, host)
		and host.nearest_room(feet, _lying_axis(body, settings)).distance_to(feet) < TOLERANCE
		* body.height
	)


static func _lying_axis(body: SwimBody, settings: SwimCharacterSettings) -> Vector3:
	if settings.is_side_on():
		return SwimPlane.flatten(
				SwimMath.look_vector(Vector2(SwimPlane.nearest_heading(body.facing), 0.0)))
	return SwimMath.look_vector(Vector2(body.facing, 0.0))


## From inside a solid everything counts as in sight, since a buried point is on no side of any
## wall.
static func _is_in_sight(from: Vector3, to: Vector3, host: SwimHost) -> bool:
	return host.cast_ray(from, to).normal == Vector3.ZERO
