class_name SwimBehavior
extends Node
## Steers a [SwimCharacter] along a path, after the player or away from them.

## It has begun to touch the [member player].
signal touched

const GROUP := &"swim_behaviors"
## It has arrived within this many metres of a point.
const ARRIVED := 1.0
## However widely it turns, it goes back for a point that it has missed by more than this.
const MAX_MISS := 8.0
## A touch begins across the first of these gaps, and ends at the second.
const TOUCHING := 0.03
const APART := 0.3

@export var character: SwimCharacter
@export var player: SwimCharacter
## The points that its feet swim to. They stay where they are as it moves.
@export var path: Path3D
## Chasing and fleeing hold while the player is in sight, and otherwise it follows its path.
@export_enum("idle", "path", "chase", "flee") var behavior := "idle"
@export_range(0.0, 60.0, 0.1, "or_greater", "suffix:m") var sight := 15.0
## It goes on from the last point of its path to the first.
@export var loops := false
@export_storage var next_point := 0

var is_touching := false

var _was_steering := false


func _ready() -> void:
	add_to_group(GROUP)
	process_physics_priority = -2
	character.teleported.connect(func() -> void: next_point = 0)
	if path != null:
		path.top_level = true


func _physics_process(delta: float) -> void:
	_notice_touch()
	var way := _choose_way()
	if way != Vector3.ZERO:
		SwimAutopilot.steer(character, way, delta)
	elif _was_steering:
		SwimAutopilot.let_go(character)
	_was_steering = way != Vector3.ZERO


## The way that it wants to go, or zero.
func _choose_way() -> Vector3:
	# Out of the water, a chaser that went on pushing would pin the player in a corner.
	var is_ashore := character.state != SwimCharacter.State.SWIM
	if behavior == "idle" or (behavior == "chase" and is_touching and is_ashore):
		return Vector3.ZERO
	if behavior != "path" and player != null:
		var way := player.global_position - character.global_position
		if way.length() <= sight:
			return way if behavior == "chase" else -way
	var count := 0 if path == null or path.curve == null else path.curve.point_count
	for attempt in count:
		next_point = next_point % count if loops else next_point
		if next_point >= count:
			break
		var point := path.to_global(path.curve.get_point_position(next_point))
		var way := character.allowed_motion(point - character.global_position)
		if not _has_arrived(way):
			return way
		next_point += 1
	return Vector3.ZERO


## Whether it is as near as it can get to the point that is this [param way] off.
func _has_arrived(way: Vector3) -> bool:
	var is_diving := character.is_diving()
	var is_afloat := character.state == SwimCharacter.State.SWIM and not is_diving
	var is_level := character.state == SwimCharacter.State.WALK or (is_afloat and way.y > 0.0)
	var distance := SwimVectors.level(way).length() if is_level else way.length()
	# One that has passed a point inside its turning circle would only orbit it.
	var handling := character.rules.swim.handling(not is_diving)
	var circle := 2.0 * character.velocity.length() / deg_to_rad(maxf(handling.turn_rate, 0.01))
	var has_passed := distance < minf(circle, MAX_MISS) and way.dot(character.velocity) < 0.0
	return distance <= ARRIVED or (has_passed and handling.steering in ["body", "fly"])


func _notice_touch() -> void:
	if player == null:
		return
	var own := character.body()
	var other := player.body()
	var nearest := Geometry3D.get_closest_points_between_segments(
		own.center() - own.half_axis(),
		own.center() + own.half_axis(),
		other.center() - other.half_axis(),
		other.center() + other.half_axis()
	)
	var gap := nearest[0].distance_to(nearest[1]) - own.radius - other.radius
	var was_touching := is_touching
	is_touching = gap < (APART if was_touching else TOUCHING)
	if is_touching and not was_touching:
		touched.emit()
