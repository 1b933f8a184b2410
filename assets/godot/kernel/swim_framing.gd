@tool
class_name SwimFraming
extends RefCounted
## Placing the camera: at the character's eye, or behind it.
# It is generated from kernel/camera/framing.rs in swimlab's source.

## The seconds in which the view settles after a crouch, a dive, a wall or a change of speed.
const EASE_SECONDS := 0.15
## A longer move in one step is a teleport, which the camera does not trail.
const MAX_TRAILED_MOVE := 10.0
## Speed never widens the view past this, where the picture would be all distortion.
const MAX_FIELD_OF_VIEW := 170.0
## The figure is gone at the first of these distances from its head, and whole at the second. Both
## are in heights.
const FADED_DISTANCE := 0.3
const SOLID_DISTANCE := 0.75


## Moves the camera on by [code]seconds[/code], and returns what it then shows. With no rig in its
## memory, it starts settled.
static func aim(memory: SwimCameraMemory, settings: SwimCameraSettings, subject: SwimSubject,
		seconds: float, host: SwimCameraHost) -> SwimShot:
	var target := _settled_rig(settings, subject, host)
	if not memory.has_rig or subject.moved.length() > MAX_TRAILED_MOVE:
		var new_arm := _settled_rig(settings, subject, host)
		new_arm.trail = subject.moved
		memory.rig = new_arm
		memory.has_rig = true
	if not memory.has_rig:
		return SwimShot.new()
	var rig := memory.rig
	var blend := seconds / settings.blend_time if settings.blend_time > 0.0 else 1.0
	rig.diving = SwimMath.approach(rig.diving, target.diving, blend)
	rig.submerged = SwimMath.approach(rig.submerged, target.submerged, blend)
	var profile := settings.profile(SwimMath.smoothstep(rig.diving))
	rig.trail = (rig.trail - subject.moved) * (1.0 - _eased_share(seconds, profile.lag))
	var eased := _eased_share(seconds, EASE_SECONDS)
	rig.height = lerpf(rig.height, target.height, eased)
	rig.haste = clampf(lerpf(rig.haste, target.haste, eased), 0.0, 1.0)
	rig.headroom = lerpf(rig.headroom, 1.0, eased)

	var shot := SwimShot.new()
	var tilt := 0.0
	if settings.view == "first_person":
		# The eye can be so near a roof that the near plane would reach through it.
		var cap := subject.feet + subject.to_head_cap
		var eye := subject.feet + subject.to_eye
		shot.position = cap.lerp(eye, SwimClearance.of_solids(subject, cap, eye, host))
	else:
		var orbit := _orbit_point(rig, profile, subject)
		shot.position = _place_behind(orbit, rig, settings, profile, subject, eased, host)
		var heights_away := shot.position.distance_to(subject.head()) / subject.height
		shot.opacity = SwimMath.smoothstep((heights_away - FADED_DISTANCE)
				/ (SOLID_DISTANCE - FADED_DISTANCE))
		tilt = SwimSurfaceGap.tilt(settings, subject.head(), orbit, shot.position,
				profile.field_of_view)
	shot.look = subject.look + Vector2(0.0, 1.0) * tilt
	shot.field_of_view = minf(profile.field_of_view + settings.speed_field_of_view * rig.haste,
			MAX_FIELD_OF_VIEW)
	shot.under_water = host.is_under_water(shot.position)
	return shot


## The share of its way that something with this time [code]lag[/code] covers in
## [code]seconds[/code].
static func _eased_share(seconds: float, lag: float) -> float:
	return 1.0 - exp(-seconds / lag) if lag > 0.0 else 1.0


## What the rig is heading for.
static func _settled_rig(settings: SwimCameraSettings, subject: SwimSubject,
		host: SwimCameraHost) -> SwimCameraArm:
	# From behind, the view passes over the head, or along the back of a diver, who lies lower.
	var height := 1.12 * subject.stature
	if settings.view == "first_person":
		height = maxf(subject.to_eye.y, 0.0)
	elif subject.is_diving and subject.is_lying:
		height = 0.55 * subject.stature + 0.3 * subject.height
	elif subject.is_diving:
		height = 0.85 * subject.stature
	var is_submerged := host.is_under_water(subject.feet + subject.to_eye)
	var new_arm := SwimCameraArm.new()
	new_arm.height = height
	new_arm.diving = float(subject.is_diving)
	new_arm.submerged = float(is_submerged)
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
	var wanted := SwimSurfaceGap.keep(orbit, rig, settings, profile, subject, host)
	if subject.is_lying and wanted.y > head.y:
		rig.headroom = minf(rig.headroom, SwimClearance.of_roof(subject, wanted, host))
		wanted.y = lerpf(head.y, wanted.y, rig.headroom)

	# It eases toward the room that it will soon have. Whatever that has missed brings it in at
	# once, out of the wall.
	rig.room = lerpf(rig.room, SwimClearance.foreseen(subject, wanted, host), eased)
	var clear := SwimClearance.of_walls(subject, head, wanted, host)
	rig.room = minf(rig.room,
			clear * SwimClearance.of_falling_water(head, head.lerp(wanted, clear), host))
	if rig.room >= 1.0:
		return wanted
	# The nearer place needs its own gap from the surface, and may then have something else in its
	# way.
	var nearer := SwimSurfaceGap.keep(head.lerp(orbit, rig.room), rig, settings, profile, subject,
			host)
	if subject.is_lying and nearer.y > head.y:
		nearer.y = lerpf(head.y, nearer.y, rig.headroom)
	return head.lerp(nearer, SwimClearance.of_walls(subject, head, nearer, host))
