@tool
class_name SwimSurfaceGap
extends RefCounted
## Keeps the camera a gap above or below the water's surface, when its [code]water_line[/code] is
## [code]avoid[/code].
# It is generated from kernel/camera/surface_gap.rs in swimlab's source.

## Keeping off the surface may move the head this share of the field of view up or down the picture.
const MAX_SHIFT := 0.25
## The view tilts down by at most this share of the field of view, or looking straight up would turn
## it over.
const MAX_DOWNWARD_TILT := 0.25


## [code]position[/code], raised or lowered to keep the gap on the side where the character's eye
## is.
static func keep_off_surface(position: Vector3, rig: SwimCameraArm, settings: SwimCameraSettings,
		profile: SwimProfile, subject: SwimSubject, host: SwimCameraHost) -> Vector3:
	if settings.water_line == "free":
		return position
	var surface := host.surface_at(position)
	# Over dry ground or a boat's hollow there is no surface, and dropping the gap there would make
	# the camera jump.
	if not is_finite(surface):
		surface = subject.surface if subject.has_surface else surface
	if not is_finite(surface):
		return position
	# A surface higher than this is not the one that the character swims at. The character may be in
	# a pocket of air.
	var highest := subject.head().y + maxf(subject.height, profile.distance / 2.0)
	if surface >= highest:
		surface = subject.surface if subject.has_surface else surface
	# The camera stays no higher than [code]highest[/code], so that a fast diver drags it under
	# gradually.
	var is_own_water := surface < highest or subject.has_surface
	var above := (
		maxf(position.y, minf(surface, highest) + settings.water_line_gap) if is_own_water
		else position.y
	)
	var under := minf(position.y, surface - settings.water_line_gap)
	# [code]under_surface[/code] goes from 0 to 1 as the eye goes under, and takes the camera from
	# one side to the other.
	return SwimVectors.with_y(position, lerpf(above, under, SwimMath.smoothstep(rig.under_surface)))


## The degrees by which the view tilts up to keep the [code]head[/code] in the picture, for a camera
## moved from its [code]orbit[/code].
static func tilt(settings: SwimCameraSettings, head: Vector3, orbit: Vector3, position: Vector3,
		field_of_view: float) -> float:
	if settings.water_line == "free":
		return 0.0
	var shift := SwimMath.pitch_of(head - position) - SwimMath.pitch_of(head - orbit)
	var allowed := MAX_SHIFT * field_of_view
	return maxf(shift - clampf(shift, -allowed, allowed), -MAX_DOWNWARD_TILT * field_of_view)
