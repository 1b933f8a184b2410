class_name SwimCamera
extends Camera3D
## swimlab's camera: at the character's eye or behind it, as the character's tuning says.

## The seconds in which the view settles after a crouch, a dive, a wall or a change of speed.
const EASE_SECONDS := 0.15
## It keeps this far from walls.
const CLEARANCE := 0.2
## Keeping off the surface may move the head this share of the field of view up or down.
const MOST_SHIFT := 0.25

@export var character: SwimCharacter
## Under water, it sees through a fog of the water's colour.
@export var tints_under_water := true

var _anchor := Vector3.INF
var _height := 0.0
var _diving := 0.0
var _submerged := 0.0
var _haste := 0.0
var _room := 1.0
var _left_alone := 0.0
var _last_look := Vector2.ZERO
var _fog: Environment
# What the last queries found: the share of the way out that is free, and the water there.
var _free_share := 1.0
var _orbit_water: SwimSample
var _is_physics_threaded: bool = ProjectSettings.get_setting("physics/3d/run_on_separate_thread")


func _ready() -> void:
	top_level = true
	process_physics_priority = 1
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	character.respawned.connect(func() -> void: _anchor = Vector3.INF)


## Swings the view behind the character. That steers it too, so it keeps to the physics ticks.
func _physics_process(delta: float) -> void:
	var settings := character.tuning.camera
	var input := character.input
	if Vector2(input.heading, input.pitch) != _last_look:
		_left_alone = 0.0
	if settings.view == "third_person" and _left_alone >= settings.follow_delay - SwimMath.HAIR:
		var most := settings.follow_rate * delta
		input.heading += clampf(SwimMath.wrapped(character.facing - input.heading), -most, most)
	_left_alone += delta
	_last_look = Vector2(input.heading, input.pitch)
	if _is_physics_threaded:
		_place(0.0)


func _process(delta: float) -> void:
	_place(delta)


## Physics on its own thread answers only during a tick. The water asks it for the floor too.
func _can_query() -> bool:
	return not _is_physics_threaded or Engine.is_in_physics_frame()


func _place(delta: float) -> void:
	var settings := character.tuning.camera
	var feet := character.get_global_transform_interpolated().origin
	_settle(feet, delta if _anchor.is_finite() else INF)
	var pitch := clampf(character.input.pitch, settings.pitch_limits.x, settings.pitch_limits.y)
	rotation_degrees = Vector3(pitch, character.input.heading + 180.0, 0.0)
	position = feet + Vector3.UP * _height if settings.view == "first_person" else _behind(feet)
	fov = minf(_blended("field_of_view") + settings.speed_field_of_view * _haste, 170.0)
	if tints_under_water and _can_query():
		_tint()


## One of the values that can differ under water.
func _blended(property: String) -> Variant:
	var settings := character.tuning.camera
	var above: Variant = settings.get(property)
	if not settings.under_water.get("has_" + property):
		return above
	return lerp(above, settings.under_water.get(property), smoothstep(0.0, 1.0, _diving))


func _settle(feet: Vector3, delta: float) -> void:
	var settings := character.tuning.camera
	var stature := character.mover.stature
	var height := stature * (0.85 if character.is_diving() else 1.12)
	if settings.view == "first_person":
		height = stature * character.settings.eye_height
	elif character.mover.is_lying:
		height = 0.55 * stature + 0.3 * character.settings.height
	var haste := 0.0
	var max_speed := character.settings.swim.max_speed * character.settings.speed_scale
	if (
		max_speed > 0.0
		and (character.state == SwimCharacter.State.SWIM or character.leap.is_breaching)
	):
		haste = character.velocity.distance_to(character.reading.middle.velocity) / max_speed - 1.0
	var blend := delta / settings.blend_time if settings.blend_time > 0.0 else 1.0
	var eased := 1.0 - exp(-delta / EASE_SECONDS)
	var lag: float = _blended("lag")
	_diving = move_toward(_diving, float(character.is_diving()), blend)
	_submerged = move_toward(
		_submerged, float(character.eye().y < character.reading.surface), blend
	)
	_anchor = feet.lerp(_anchor, exp(-delta / lag)) if lag > 0.0 and is_finite(delta) else feet
	_height = lerpf(_height, height, eased)
	_haste = lerpf(_haste, clampf(haste, 0.0, 1.0), eased)
	_room = lerpf(_room, 1.0, eased)


func _behind(feet: Vector3) -> Vector3:
	var head := feet + Vector3.UP * (character.mover.stature - character.mover.radius)
	var offset: Vector2 = _blended("offset")
	var distance: float = _blended("distance")
	var orbit := (
		_anchor + basis.x * offset.x + Vector3.UP * (_height + offset.y) + basis.z * distance
	)
	var wanted := _off_the_water_line(
		orbit, head.y + maxf(character.settings.height, distance / 2.0)
	)
	var shift := SwimMath.pitch_of(head - wanted) - SwimMath.pitch_of(head - orbit)
	rotation_degrees.x += shift - clampf(shift, -MOST_SHIFT * fov, MOST_SHIFT * fov)
	if _can_query():
		_free_share = _cast(head, wanted)
	# It comes in at once, so that it is never in a wall, and goes back out gently.
	_room = minf(_room, _free_share)
	return head.lerp(wanted, _room)


## The share of the way that is clear of walls.
func _cast(head: Vector3, wanted: Vector3) -> float:
	var ball := SphereShape3D.new()
	ball.radius = minf(CLEARANCE, 0.7 * character.mover.radius)
	var query := SwimMover.query_with(ball)
	query.transform.origin = head
	query.motion = wanted - head
	query.collision_mask = character.collision_mask
	query.exclude = [character.get_rid()]
	return get_world_3d().direct_space_state.cast_motion(query)[0]


## A surface over [param highest] is not the character's, as when that is in a pocket of air.
func _off_the_water_line(place: Vector3, highest: float) -> Vector3:
	var settings := character.tuning.camera
	if _can_query():
		_orbit_water = character.water_query.call(place) if settings.water_line == "avoid" else null
	var sample := _orbit_water
	if sample != null:
		var surface := sample.height if sample.height < highest else character.reading.surface
		var above := maxf(place.y, surface + settings.water_line_gap)
		var under := minf(place.y, surface - settings.water_line_gap)
		place.y = lerpf(
			above if surface < highest else place.y, under, smoothstep(0.0, 1.0, _submerged)
		)
	return place


func _tint() -> void:
	var sample: SwimSample = character.water_query.call(global_position)
	if sample == null or global_position.y > sample.height:
		environment = null
		return
	if _fog == null:
		var world := get_world_3d().environment
		_fog = world.duplicate() if world != null else Environment.new()
		_fog.fog_enabled = true
	_fog.fog_light_color = sample.color
	_fog.fog_density = 2.0 / sample.visibility
	environment = _fog
