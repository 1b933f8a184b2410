@tool
class_name SwimFraming
extends RefCounted
## Placing the camera: at the character's eye, behind it, or beside it.
# It is generated from kernel/camera/framing.rs in swimlab's source.

## The seconds in which the view settles after a crouch, a dive, a wall or a change of speed.
const EASE_SECONDS := 0.15
## For a wall that is only predicted, the arm shortens by at most this share of its length in each
## [code]EASE_SECONDS[/code].
const MAX_PULL_SHARE := 0.3
## A longer move in one step is taken for a teleport, in case the engine has not cleared the rig
## after one.
const MAX_TRAILED_MOVE := 10.0
## Speed never widens the view past this, where the picture would be all distortion.
const MAX_FIELD_OF_VIEW := 170.0
## The figure is gone at the first of these distances from its head, and whole at the second. Both
## are in heights.
const FADED_DISTANCE := 0.3
const SOLID_DISTANCE := 0.75
## The side view cuts the world this many of the character's radii in front of its plane.
const CUT_RADII := 1.2


## Moves the camera on by [code]seconds[/code], and returns what it then shows. With no rig in its
## memory, it starts settled.
static func aim(memory: SwimCameraMemory, settings: SwimCameraSettings, subject: SwimSubject,
		seconds: float, host: SwimCameraHost) -> SwimShot:
	var target := _settled_rig(subject, host)
	if not memory.has_rig or subject.moved.length() > MAX_TRAILED_MOVE:
		# The trail loses this step's move again below, so that a fresh camera does not lag.
		var new_arm := _settled_rig(subject, host)
		new_arm.trail = subject.moved
		memory.rig = new_arm
		memory.has_rig = true
		memory.has_travel = false
	if not memory.has_rig:
		return SwimShot.new()
	var rig := memory.rig
	var blend := seconds / settings.blend_time if settings.blend_time > 0.0 else 1.0
	rig.diving = SwimMath.approach(rig.diving, target.diving, blend)
	rig.under_surface = SwimMath.approach(rig.under_surface, target.under_surface, blend)
	var profile := settings.profile(SwimMath.smoothstep(rig.diving))
	rig.trail = (rig.trail - subject.moved) * (1.0 - SwimMath.eased_share(seconds, profile.lag))
	var eased := SwimMath.eased_share(seconds, EASE_SECONDS)
	rig.height = lerpf(rig.height, target.height, eased)
	rig.haste = clampf(lerpf(rig.haste, target.haste, eased), 0.0, 1.0)

	var shot := SwimShot.new()
	var tilt := 0.0
	if settings.view == "first_person":
		# The eye can be so near a roof that the near plane would reach through it.
		var cap := subject.feet + subject.to_head_cap
		var eye := subject.feet + subject.to_eye
		shot.position = cap.lerp(eye, SwimClearance.of_solids(subject, cap, eye, host))
		memory.has_travel = false
	elif settings.view == "side":
		var focus := (
			subject.feet + rig.trail
			+ Vector3(profile.offset.x, subject.height + profile.offset.y, 0.0)
		)
		shot.position = focus + Vector3(0.0, 0.0, profile.distance)
		shot.cut_distance = maxf(shot.position.z - subject.feet.z - CUT_RADII * subject.radius, 0.0)
		shot.opacity = 1.0
		memory.has_travel = false
	else:
		var orbit := _orbit_point(rig, profile, subject)
		shot.position = _place_behind(orbit, rig, settings, profile, subject, eased, host)
		if memory.has_travel:
			var last := memory.travel
			shot.position = SwimTravel.toward(last, shot.position, orbit, subject, seconds, host)
			tilt = SwimSurfaceGap.tilt(settings, subject.head(), orbit, shot.position,
					profile.field_of_view)
			tilt = SwimTravel.tilt_toward(last, tilt, subject.look.y, seconds)
		else:
			tilt = SwimSurfaceGap.tilt(settings, subject.head(), orbit, shot.position,
					profile.field_of_view)
			var new_travel := SwimCameraTravel.new()
			new_travel.position = shot.position - subject.feet
			new_travel.orbit = orbit - subject.feet
			new_travel.waypoint = subject.to_head
			new_travel.pitch = subject.look.y
			new_travel.tilt = tilt
			new_travel.lost_time = 0.0
			memory.travel = new_travel
			memory.has_travel = true
		var heights_away := shot.position.distance_to(subject.head()) / subject.height
		shot.opacity = SwimMath.smoothstep((heights_away - FADED_DISTANCE)
				/ (SOLID_DISTANCE - FADED_DISTANCE))
	shot.look = (
		settings.allowed_look(subject.look) if settings.view == "side"
		else subject.look + Vector2(0.0, 1.0) * tilt
	)
	shot.field_of_view = minf(profile.field_of_view + settings.speed_field_of_view * rig.haste,
			MAX_FIELD_OF_VIEW)
	shot.under_water = host.is_under_water(shot.position)
	return shot


## What the rig is heading for.
static func _settled_rig(subject: SwimSubject, host: SwimCameraHost) -> SwimCameraArm:
	# From behind, the view passes over the head, or along the back of a diver, who lies lower.
	var height := 1.12 * subject.stature
	if subject.is_diving and subject.is_lying:
		height = 0.55 * subject.stature + 0.3 * subject.height
	elif subject.is_diving:
		height = 0.85 * subject.stature
	var is_submerged := host.is_under_water(subject.feet + subject.to_eye)
	var new_arm := SwimCameraArm.new()
	new_arm.height = height
	new_arm.diving = float(subject.is_diving)
	new_arm.under_surface = float(is_submerged)
	new_arm.haste = subject.haste
	return new_arm


## Where a third-person camera would be with nothing in its way.
static func _orbit_point(rig: SwimCameraArm, profile: SwimProfile, subject: SwimSubject) -> Vector3:
	var aside := -SwimMath.heading_vector(subject.look.x).orthogonal() * profile.offset.x
	var offset := SwimMath.at_height(aside, rig.height + profile.offset.y)
	return subject.feet + rig.trail + offset - SwimMath.look_vector(subject.look) * profile.distance


## The nearest that the camera can be to its [code]orbit[/code] point: off the surface, under any
## roof, and in sight of the head.
static func _place_behind(orbit: Vector3, rig: SwimCameraArm, settings: SwimCameraSettings,
		profile: SwimProfile, subject: SwimSubject, eased: float, host: SwimCameraHost) -> Vector3:
	var head := subject.head()
	var wanted := SwimSurfaceGap.keep_off_surface(orbit, rig, settings, profile, subject, host)
	var can_duck := subject.is_lying and wanted.y > head.y
	var headroom := SwimClearance.of_roof(subject, head, wanted, host) if can_duck else 1.0
	if eased > 0.0:
		var shift := SwimLookAhead.predicted_shift(subject, host)
		var predicted_headroom := (
			SwimLookAhead.headroom(subject, shift, wanted, host) if can_duck else 1.0
		)
		rig.headroom = minf(lerpf(rig.headroom, predicted_headroom, eased), headroom)
		# A roof that the camera will duck under is no reason to come nearer.
		var predicted_place := _ducked(wanted, minf(rig.headroom, predicted_headroom), subject)
		var predicted_room := SwimLookAhead.room(subject, shift, predicted_place, host)
		rig.room = _ease_room(rig.room, predicted_room, _ducked(wanted, rig.headroom, subject),
				subject, eased, host)
	rig.headroom = minf(rig.headroom, headroom)
	wanted = _ducked(wanted, rig.headroom, subject)

	var clear := SwimClearance.of_walls(subject, head, wanted, host)
	rig.room = minf(rig.room,
			clear * SwimClearance.of_falling_water(head, head.lerp(wanted, clear), host))
	if rig.room >= 1.0:
		return wanted
	# The nearer place needs its own gap from the surface, and may then have something else in its
	# way.
	var nearer := SwimSurfaceGap.keep_off_surface(head.lerp(orbit, rig.room), rig, settings,
			profile, subject, host)
	var under_roof := _ducked(nearer, rig.headroom, subject)
	return head.lerp(under_roof, SwimClearance.of_walls(subject, head, under_roof, host))


## [code]place[/code], lowered toward the height of a lying character's head as far as a roof
## requires.
static func _ducked(place: Vector3, headroom: float, subject: SwimSubject) -> Vector3:
	var head := subject.head()
	return (
		SwimVectors.with_y(place, lerpf(head.y, place.y, headroom))
		if subject.is_lying and place.y > head.y else place
	)


## Eases the arm's [code]room[/code] toward the [code]target[/code] that it will soon have, so that
## it has mostly come in before a wall arrives.
static func _ease_room(room: float, target: float, wanted: Vector3, subject: SwimSubject,
		eased: float, host: SwimCameraHost) -> float:
	if target <= room:
		return lerpf(room, maxf(target, room - MAX_PULL_SHARE), eased)
	# On its way out it stops at thin things too, since it could only pass through them with a jump.
	var open := SwimClearance.of_solids(subject, subject.head().lerp(wanted, room), wanted, host)
	return minf(lerpf(room, target, eased), lerpf(room, 1.0, open))
