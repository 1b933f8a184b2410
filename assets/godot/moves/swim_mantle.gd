class_name SwimMantle
extends SwimPart
## Climbing out of the water onto a ledge, without a jump.

## The places on the way that are tried for room.
const TRIES := 12
## The places along the edge that are tried, in radii. On a stair, the next step is in the way.
const ASIDE: Array[float] = [0.0, 0.35, -0.35, 0.7, -0.7, 1.0, -1.0]

var is_under_way := false

var _from := Vector3.ZERO
var _to := Vector3.ZERO
var _progress := 0.0


func reset() -> void:
	is_under_way = false


## Starts a climb if the swimmer has just pushed into a wall whose top is in reach.
func begin() -> void:
	var mover := body.mover
	var reach := body.settings.swim.mantle_height
	var onward := -SwimMath.level(mover.wall_normal).normalized()
	if reach <= 0.0 or body.swim.level_wish.normalized().dot(onward) < 0.5:
		return
	for aside in ASIDE:
		var place := mover.wall_point + (onward + onward.cross(Vector3.UP) * aside) * mover.radius
		if _find_top(place):
			is_under_way = _has_room()
		elif aside == 0.0:
			return
		if is_under_way:
			return


## Returns whether a climb was under way, and so took the tick.
func advance(delta: float) -> bool:
	if not is_under_way:
		return false
	_progress = minf(_progress + delta / body.settings.swim.mantle_time + SwimMath.HAIR, 1.0)
	is_under_way = _progress < 1.0
	var feet := _place_at(_progress)
	body.turn_toward(SwimMath.level(_to - _from), body.settings.walk.turn_rate * delta)
	body.velocity = (feet - body.global_position) / delta if is_under_way else Vector3.ZERO
	body.global_position = feet
	body.mover.is_on_ground = false
	if not is_under_way:
		body.mover.find_ground(SwimMover.Gait.FREE)
	return true


## Aims the climb at the top over [param place], if that is in reach.
func _find_top(place: Vector3) -> bool:
	var mover := body.mover
	place.y = body.reading.surface + body.settings.swim.mantle_height + 1e-3 * body.size()
	var lowest := minf(mover.wall_point.y, body.reading.surface) - 0.05 * body.size()
	var top := mover.ray_down(place, place.y - lowest)
	if top.is_empty() or not mover.is_walkable(top.normal):
		return false
	_from = body.global_position
	# On a slope the capsule rests a little above the ground under its axis.
	_to = top.position + Vector3.UP * mover.radius * (1.0 / top.normal.y - 1.0)
	_progress = 0.0
	return true


func _has_room() -> bool:
	var mover := body.mover
	for index in range(1, TRIES):
		if not mover.has_room(_place_at(float(index) / TRIES), mover.stature, mover.radius / 2.0):
			return false
	return mover.has_room(_to, body.settings.height)


## Up first, and then over the edge.
func _place_at(progress: float) -> Vector3:
	var place := _from.lerp(_to, smoothstep(1.0 - SwimConstants.MANTLE_CROSSING, 1.0, progress))
	place.y = lerpf(_from.y, _to.y, smoothstep(0.0, SwimConstants.MANTLE_RISING, progress))
	return place
