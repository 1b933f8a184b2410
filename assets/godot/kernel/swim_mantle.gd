@tool
class_name SwimMantle
extends RefCounted
## Climbing out of the water onto a ledge, without a jump.
# It is generated from kernel/moves/mantle.rs in swimlab's source.

## A rim's top is looked for this far in from its wall, and is a rim if the ground behind it is this
## much lower.
const RIM_INSET := 0.02
const RIM_DROP := 0.05

## The climb out of the water that is under way.
var climb := SwimMantlePath.new()
var has_climb := false


func is_under_way() -> bool:
	return has_climb


## Starts a climb if a swimmer at the surface has just pushed into a [code]wall[/code] whose top is
## in reach.
func begin(settings: SwimMantleSettings, plan: SwimPlan, body: SwimBody, wall: SwimContact,
		host: SwimHost) -> void:
	if settings.height <= 0.0 or wall.normal == Vector3.ZERO or plan.dives or not plan.is_head_out:
		return
	var across := SwimMath.horizontal(wall.normal)
	var onward := -(Vector2(across.x, 0.0) if plan.is_side_on else across).normalized()
	# A side-on swimmer may touch a slanting wall beside its plane, and climbs where the plane meets
	# that wall.
	var edge := (
		Vector2(wall.point.x, body.feet.z) if plan.is_side_on else SwimMath.horizontal(wall.point)
	)
	if plan.horizontal_wish.normalized().dot(onward) < 0.5:
		return
	var highest := plan.surface + settings.height + 1e-3 * body.size()
	var reach := highest - minf(wall.point.y, plan.surface) + 0.05 * body.size()
	if _begin_over_rim(body, SwimMath.at_height(edge, highest), onward, reach, host):
		return
	# Places along the edge are tried too, since on a stair the next step is often in the way.
	for aside: float in [0.0, 0.35, -0.35, 0.7, -0.7, 1.0, -1.0]:
		var place := edge + (onward + -onward.orthogonal() * aside) * body.radius
		var top := host.ground_below(SwimMath.at_height(place, highest), reach)
		if top.normal != Vector3.ZERO:
			# On a slope the capsule rests a little above the ground under its axis.
			var to := SwimMath.at_height(place,
					top.point.y + body.radius * (1.0 / top.normal.y - 1.0))
			var path := SwimMantlePath.new()
			path.from = body.feet
			path.to = to
			path.overshoot = 0.0
			path.progress = 0.0
			if path.has_room(body.radius, host):
				climb = path
				has_climb = true
				return
		elif aside == 0.0:
			# A wall that is too high is not searched along.
			return
		if plan.is_side_on:
			return


## Starts a climb over a kerb or a boat's side, which ends in the air behind it. It looks down from
## [code]above[/code] the wall.
func _begin_over_rim(body: SwimBody, above: Vector3, onward: Vector2, reach: float,
		host: SwimHost) -> bool:
	var inward := SwimMath.at_height(onward, 0.0)
	var behind := host.ground_below(above + inward * body.radius, reach)
	# The engine takes the last ground that was asked for as the one to ride on.
	var rim := host.ground_below(above + inward * (RIM_INSET * body.size()), reach)
	var is_ledge := (
		behind.normal != Vector3.ZERO and behind.point.y > rim.point.y - RIM_DROP * body.size()
	)
	if rim.normal == Vector3.ZERO or is_ledge:
		return false
	# Two radii clear the rim. With less room than that, the body ends on top of it.
	for radii: float in [2.0, 1.0]:
		var to := SwimVectors.with_y(above + inward * (radii * body.radius), rim.point.y)
		var path := SwimMantlePath.new()
		path.from = body.feet
		path.to = to
		path.overshoot = (radii - 1.0) * body.radius
		path.progress = 0.0
		if path.has_room(body.radius, host):
			climb = path
			has_climb = true
			return true
	return false


## Moves the body along the climb, and returns whether that took the tick. A climb whose way has
## closed is given up. The ledge moves at [code]ledge_velocity[/code], and the body turns toward it
## at [code]turn_rate[/code].
func advance(settings: SwimMantleSettings, body: SwimBody, ledge_velocity: Vector3,
		turn_rate: float, dt: float, host: SwimHost) -> bool:
	if not has_climb:
		return false
	var path := climb
	path.progress = minf(path.progress + dt / settings.time + SwimMath.EPSILON, 1.0)
	var lift := Vector3.UP * body.lift
	var feet := host.nearest_room(path.place_at(path.progress) + lift, body.axis) - lift
	body.velocity = SwimBody.limit_velocity(ledge_velocity)
	if not feet.is_finite():
		has_climb = false
		return false
	body.facing = SwimMath.turn_toward(body.facing, SwimMath.horizontal(path.to - path.from),
			turn_rate * dt)
	if path.progress < 1.0:
		body.velocity = SwimBody.limit_velocity((feet - body.feet) / dt)
	else:
		has_climb = false
	body.feet = feet
	return true


func leave_water() -> void:
	has_climb = false
