@tool
class_name SwimBodyAxis
extends RefCounted
## Turns the [code]body[/code] collider about its centre, so that it lies along a swimmer and stands
## up again afterwards. Each tick it chooses the axis that the body should have, and turns toward
## that as far as there is room.
# It is generated from kernel/body_axis.rs in swimlab's source.

## The axis covers this share of its way each second, within these limits in degrees a second.
const TURN_GAIN := 20.0
const MIN_TURN_RATE := 90.0
const MAX_TURN_RATE := 360.0
## A turn of less than 5 degrees, whose cosine this is, needs no look at how much room there is.
const SMALL_TURN := 0.9962
## At the surface the head is raised by this many degrees, and the eye is this many heights above
## the water.
const SURFACE_PITCH := 14.0
const EYE_CLEARANCE := 0.06
## The body has left the surface once the top of a standing head would be this many heights under
## it.
const SURFACE_DEPTH := 0.3
## The collider rises to the surface, and leaves it, at this many heights a second.
const LIFT_SPEED := 1.1
## A roof presses the collider down by at most this many heights a second, so that no wedge makes
## the eye jump.
const MAX_DUCK_SPEED := 5.0
## A turn adds at most this many heights a second to the speed of a moving body.
const MAX_SQUEEZE_SPEED := 0.8
## The body lies flat at this share of full input, or while it glides faster than this many heights
## a second.
const FLAT_EFFORT := 0.3
const FLAT_SPEED := 0.7
## A glide slower than this many heights a second leaves the body upright.
const UPRIGHT_SPEED := FLAT_SPEED / 3.0
## It stands up over the last of these heights of depth before the water is too shallow to swim in.
const SHALLOWS := 0.2
## A body that can neither stand nor move at this many heights a second crawls for this long.
const JAMMED_SPEED := 0.1
const CRAWL_SECONDS := 0.6
## It begins to turn this many seconds before it would run into something.
const LOOK_AHEAD := 0.25
## At rest it looks for obstacles this many of its lengths from its centre, which is just past its
## head.
const RESTING_REACH := 0.6
## A surface whose normal points further up or down than this is a floor or a roof, and any other is
## a wall.
const FLOOR_NORMAL := 0.7
## It meets a surface head-on when less than this share of its axis lies along that surface.
const HEAD_ON := 0.4


## Turns and raises the collider for one tick. Turning may push the body's feet away from a solid.
static func turn(body: SwimBody, memory: SwimCharacterMemory, settings: SwimCharacterSettings,
		tick: SwimTick, host: SwimHost) -> void:
	memory.pose.is_stranded = SwimSensor.is_aground(body, settings)
	memory.pose.crawl_time = maxf(memory.pose.crawl_time - tick.dt, 0.0)
	memory.pose.wriggle_time = maxf(memory.pose.wriggle_time - tick.dt, 0.0)
	var old_axis := body.axis
	if memory.pose.wriggle_time == 0.0 or memory.moves.mantle.is_under_way():
		_turn_toward_wanted(body, memory, settings, tick, host)
	var is_steered := tick.movement != Vector2.ZERO or memory.swim.effort > 0.0
	var is_held := memory.swim.is_blocked or body.velocity.length() < JAMMED_SPEED * body.height
	if (
		not is_steered or not is_held or body.axis == Vector3.UP
		or memory.moves.mantle.is_under_way()
	):
		return
	if memory.pose.wriggle_time > 0.0 or SwimWriggle.is_wedged(body, old_axis, tick.dt, host):
		var pitch := memory.pose.pitch if body.state == "swim" else 0.0
		var travel := SwimMath.look_vector(Vector2(body.facing, pitch))
		SwimWriggle.turn(body, memory.pose, travel, settings.is_side_on(), tick.dt, host)


## Turns toward the axis that the body should have, as far as there is room.
static func _turn_toward_wanted(body: SwimBody, memory: SwimCharacterMemory,
		settings: SwimCharacterSettings, tick: SwimTick, host: SwimHost) -> void:
	var dt := tick.dt
	var is_aground := SwimSensor.is_aground(body, settings)
	var wanted := _choose_axis(body, memory, settings, host)
	# A side-on body faces out of its plane while it turns round, and some choices follow its
	# facing.
	if settings.is_side_on() and wanted.z != 0.0:
		wanted = SwimPlane.fold(wanted)
	var turn_share := memory.pose.turn_damper.update(wanted - body.axis * body.axis.dot(wanted), dt)
	# A body that is leaving the water must be on its feet in time.
	if is_aground or memory.moves.mantle.is_under_way():
		turn_share = 1.0
	var angle := SwimMath.angle_between(body.axis, wanted)
	var rate := clampf(TURN_GAIN * angle, MIN_TURN_RATE, MAX_TURN_RATE) * turn_share
	var lift_left := _surface_lift(body, body.axis, memory) - body.lift
	var lift_speed := (
		LIFT_SPEED * body.height * memory.pose.lift_damper.update(Vector3.UP * lift_left, dt)
	)
	var is_at_surface := (
		not is_aground and wanted != Vector3.UP and _surface_share(body, memory) > 0.0
	)
	# A whole step may not fit where a part of it does.
	for share: float in [1.0, 0.4, 0.1]:
		var axis := (
			wanted if angle <= rate * dt * share
			else SwimMath.rotate_toward(body.axis, wanted, rate * dt * share)
		)
		# The lift makes up for a turn at once, so that the eye does not dip as the body lies down,
		# or hop as it stands.
		var eye_rise := maxf(axis.y - body.axis.y, 0.0) * absf(body.eye_offset())
		var eye_drop := maxf(body.axis.y - axis.y, 0.0) * absf(body.eye_offset())
		var max_change := lift_speed * dt * share
		var lift := clampf(_surface_lift(body, axis, memory), body.lift - max_change - eye_rise,
				body.lift + max_change + eye_drop)
		if axis == body.axis and lift == body.lift:
			return
		var rise := _rise_off_bed(body, axis, lift) if is_aground else 0.0
		if _try_pose(body, axis, lift, rise, is_at_surface, dt, host):
			memory.pose.axis = body.axis
			memory.pose.lift = body.lift
			memory.pose.is_stranded = is_aground and wanted != Vector3.UP
			return
	# A body that has jammed while it stood up may have its head behind a lintel, so it lies down to
	# get out.
	if (
		wanted == Vector3.UP and tick.movement != Vector2.ZERO
		and body.velocity.length() < JAMMED_SPEED * body.height
	):
		memory.pose.crawl_time = CRAWL_SECONDS


## How far the body must rise to keep its lower end at the height of the bed under its centre. On
## the edge of a reef, standing up would otherwise swing the legs into the reef's side, and lever
## the body back off.
static func _rise_off_bed(body: SwimBody, axis: Vector3, lift: float) -> float:
	var bed := (body.water.surface if body.water.has_surface else 0.0) - body.water.depth
	var bottom := body.center().y - body.reach_below(body.axis)
	var sunk := body.reach_below(axis) - body.reach_below(body.axis) + body.lift - lift
	return maxf(minf(bed - (bottom - sunk), sunk), 0.0)


## Gives the collider this [code]axis[/code] and [code]lift[/code], and a [code]rise[/code], if
## there is room nearby. Returns whether there was.
static func _try_pose(body: SwimBody, axis: Vector3, lift: float, rise: float, is_at_surface: bool,
		dt: float, host: SwimHost) -> bool:
	var raised := body.feet + Vector3.UP * (lift + rise)
	var room := host.nearest_room(raised, axis)
	# A wedge could otherwise move the body much further than its ends have moved.
	var travel := axis.distance_to(body.axis) * body.stature / 2.0 + absf(lift - body.lift)
	if not room.is_finite() or room.distance_to(raised) > 2.0 * travel:
		return false
	if minf(raised.y - room.y, lift) > MAX_DUCK_SPEED * body.height * dt:
		return false
	# At a bend, a turn against both walls squeezes the body on ahead, which would be a lurch. A
	# slower turn does not.
	var is_moving := SwimMath.horizontal(body.velocity).length() > JAMMED_SPEED * body.height
	var squeeze := SwimMath.horizontal(room
			- raised).dot(SwimMath.horizontal(body.velocity).normalized())
	if is_moving and squeeze > MAX_SQUEEZE_SPEED * body.height * dt:
		return false
	# A roof takes away lift before it moves the feet, or the two would chase each other. A floor
	# likewise keeps it from losing lift, while the body still lies along the surface.
	var kept := maxf(body.lift - lift, 0.0) if is_at_surface else 0.0
	body.lift = maxf(lift + minf(room.y - raised.y, kept), 0.0)
	body.axis = axis
	if room != raised or rise > 0.0:
		body.feet = room - Vector3.UP * body.lift
	return true


static func _choose_axis(body: SwimBody, memory: SwimCharacterMemory,
		settings: SwimCharacterSettings, host: SwimHost) -> Vector3:
	var can_lie := settings.swim.collider == "body"
	var swims := can_lie and _is_swimming(body, memory)
	var travel := (
		memory.pose.forward(body.facing) if swims
		else SwimMath.at_height(SwimMath.heading_vector(body.facing), 0.0)
	)
	var wanted := Vector3.UP
	if swims:
		wanted = _swimming_axis(body, travel, memory, settings)
	elif can_lie and memory.moves.breach.is_in_flight and body.velocity != Vector3.ZERO:
		travel = body.velocity.normalized()
		wanted = travel
	var is_side_on := settings.is_side_on()
	if is_side_on:
		travel = SwimPlane.fold(travel)
		wanted = SwimPlane.fold(wanted)
	if memory.pose.crawl_time > 0.0 and wanted == Vector3.UP and body.axis != Vector3.UP:
		return SwimMath.at_height(
				SwimVectors.unit_or(SwimMath.horizontal(body.axis),
				SwimMath.heading_vector(body.facing)), 0.0)
	if wanted != Vector3.UP:
		wanted = _along_obstacle(body, travel, wanted, _surface_share(body, memory), is_side_on,
				host)
	if body.axis.dot(wanted) > SMALL_TURN:
		return wanted
	# In a tunnel that is too tight for the wanted axis, the body keeps to the way that it is going.
	var center := body.center()
	if not _has_length_for_body(body, center, wanted, host):
		if not _has_length_for_body(body, center, travel, host):
			return body.axis
		wanted = travel
	var toward := SwimPlane.waypoint(body.axis, wanted) if is_side_on else _waypoint(body, wanted)
	if (
		wanted.dot(body.axis) >= 0.0
		or _can_swing(body, SwimMath.side_toward(body.axis, toward), wanted, host)
	):
		return toward
	# To turn round in a low slot it swings sideways. With no room for that either, it goes feet
	# first.
	var side := SwimMath.horizontal_side(body.axis)
	if not is_side_on and _can_swing(body, side, wanted, host):
		return -side if side.dot(wanted) < 0.0 else side
	return -wanted


## What the body turns toward on its way to [code]wanted[/code]. Between straight up and straight
## down it bends forward.
static func _waypoint(body: SwimBody, wanted: Vector3) -> Vector3:
	var turns_over := body.axis.dot(wanted) < -SMALL_TURN and absf(wanted.y) > SMALL_TURN
	return SwimMath.at_height(SwimMath.heading_vector(body.facing), 0.0) if turns_over else wanted


## A mantle is part of the swim's state, but the body stands up for it.
static func _is_swimming(body: SwimBody, memory: SwimCharacterMemory) -> bool:
	return body.state == "swim" and not memory.moves.mantle.is_under_way()


## The axis in open water: along the [code]travel[/code] of a body that strokes or glides, and
## upright at rest or in the shallows.
static func _swimming_axis(body: SwimBody, travel: Vector3, memory: SwimCharacterMemory,
		settings: SwimCharacterSettings) -> Vector3:
	var speed := (body.velocity - body.water.velocity).dot(travel) / body.height
	var effort := maxf(memory.swim.effort / FLAT_EFFORT,
			(speed - UPRIGHT_SPEED) / (FLAT_SPEED - UPRIGHT_SPEED))
	# A flyer who is steered under water lies along its attitude, so that the player can see that.
	var is_held := memory.swim.hold_time > 0.0 and not memory.swim.stayed_up
	var flatness := SwimMath.smoothstep(maxf(effort, float(is_held))) * _depth_share(body, settings)
	var share := _surface_share(body, memory)
	var pitch := memory.pose.pitch
	if share > 0.0:
		var raised := SURFACE_PITCH + SwimMath.pitch_of(Vector3(1.0, _surface_slope(body), 0.0))
		pitch = lerpf(pitch, maxf(pitch, raised), share)
	if flatness == 1.0 and share == 0.0 and pitch < 90.0:
		return travel
	if flatness == 0.0 or pitch >= 90.0:
		return Vector3.UP
	return SwimMath.look_vector(Vector2(body.facing, lerpf(pitch, 90.0, 1.0 - flatness)))


## Lays the [code]wanted[/code] axis along any floor, roof or wall that the body is about to
## [code]travel[/code] into.
static func _along_obstacle(body: SwimBody, travel: Vector3, wanted: Vector3, at_surface: float,
		is_side_on: bool, host: SwimHost) -> Vector3:
	var reach := RESTING_REACH * body.stature + LOOK_AHEAD * maxf(body.velocity.dot(travel), 0.0)
	# The rays ignore the lift. It follows the axis, so a ray that moved with it would hit and miss
	# an edge by turns.
	var middle := body.center() - Vector3.UP * body.lift
	var normal := Vector3.ZERO
	if at_surface > 0.0:
		# A swimmer with its head out meets what floats, such as a boat or a pontoon.
		var chest := middle + Vector3.UP * (body.stature / 4.0 * at_surface)
		normal = host.cast_ray(chest, chest + travel * reach).normal
	if normal == Vector3.ZERO:
		normal = host.cast_ray(middle, middle + travel * reach).normal
	if is_side_on:
		normal = SwimPlane.flatten(normal).normalized()
	if wanted.dot(normal) >= 0.0:
		return wanted
	var along := wanted - normal * wanted.dot(normal)
	# Head-on there is no way along the surface, so it stands against a wall and faces ahead on a
	# floor.
	var resting := (
		Vector3.UP if absf(normal.y) < FLOOR_NORMAL
		else SwimMath.at_height(SwimMath.heading_vector(body.facing), 0.0)
	)
	var axis := (
		along + (resting - normal * resting.dot(normal)) * maxf(HEAD_ON - along.length(), 0.0)
	)
	if axis.length() < 0.01:
		return body.axis
	return SwimPlane.fold(axis.normalized()) if is_side_on else axis.normalized()


## Whether there is room to turn round by way of [code]side[/code], both here and a little way along
## the [code]wanted[/code] axis.
static func _can_swing(body: SwimBody, side: Vector3, wanted: Vector3, host: SwimHost) -> bool:
	return (
		_has_length_for_body(body, body.center(), side, host)
		and _has_length_for_body(body, body.center() + wanted * (body.stature / 2.0), side, host)
	)


## Whether the line through [code]center[/code] along [code]direction[/code] is clear for the
## collider's length.
static func _has_length_for_body(body: SwimBody, center: Vector3, direction: Vector3,
		host: SwimHost) -> bool:
	var ahead := host.cast_ray(center, center + direction * body.stature)
	if ahead.normal == Vector3.ZERO:
		return true
	return host.cast_ray(center, ahead.point - direction * body.stature).normal == Vector3.ZERO


## How far a collider along [code]axis[/code] must be raised to bring its eye out of the water,
## where a standing eye would be.
static func _surface_lift(body: SwimBody, axis: Vector3, memory: SwimCharacterMemory) -> float:
	var share := _surface_share(body, memory)
	if share == 0.0 or axis == Vector3.UP:
		return 0.0
	var ahead := (
		SwimMath.horizontal(axis).dot(SwimMath.heading_vector(body.facing)) * body.eye_offset()
	)
	var clear := (
		(body.water.surface if body.water.has_surface else 0.0) + _surface_slope(body) * ahead
		+ EYE_CLEARANCE * body.height
	)
	var center := body.feet.y + body.stature / 2.0
	var eye := center + maxf(axis.y, 0.0) * body.eye_offset()
	return maxf(minf(clear, center + body.eye_offset()) - eye, 0.0) * share


## How much the body lies along the surface: 1 for a swimmer with its head out, and 0 for a diver.
static func _surface_share(body: SwimBody, memory: SwimCharacterMemory) -> float:
	if not body.water.has_surface:
		return 0.0
	var surface := body.water.surface
	if (
		not _is_swimming(body, memory) or memory.swim.dives
		or body.water.normal.y < SwimSensor.MIN_UPWARD_NORMAL
	):
		return 0.0
	return (
		1.0 - SwimMath.smoothstep((surface - body.feet.y - body.height)
		/ (SURFACE_DEPTH * body.height))
	)


## How far the surface rises for each metre ahead.
static func _surface_slope(body: SwimBody) -> float:
	return (
		-SwimMath.horizontal(body.water.normal).dot(SwimMath.heading_vector(body.facing))
		/ maxf(body.water.normal.y, SwimSensor.MIN_UPWARD_NORMAL)
	)


## How flat the water's depth lets the body lie: 0 where a swim must end, and 1 in deeper water.
static func _depth_share(body: SwimBody, settings: SwimCharacterSettings) -> float:
	return SwimMath.smoothstep(SwimSensor.spare_depth(body, settings) / (SHALLOWS * body.height))
