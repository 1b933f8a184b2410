@tool
class_name SwimSurfaceGap
extends RefCounted
## Keeps the camera off the surface of the water.
# It is generated from kernel/camera/surface_gap.rs in swimlab's source.

## Keeping off the surface may move the head this share of the field of view up or down the picture.
const MAX_SHIFT := 0.25
## The view tilts down by at most this share of the field of view, or looking straight up would turn
## it over.
const MAX_DOWNWARD_TILT := 0.25


## [code]position[/code], raised or lowered to keep the gap on the side where the character's eye
## is.
static func keep(position: Vector3, rig: SwimCameraArm, settings: SwimCameraSettings,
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
	# A surface over this is not the character's, as when that is in a pocket of air.
	var highest := subject.head().y + maxf(subject.height, profile.distance / 2.0)
	if surface >= highest:
		surface = subject.surface if subject.has_surface else surface
	# A diver that outruns the camera drags it under by degrees, rather than all at once.
	var is_own_water := surface < highest or subject.has_surface
	var above := (
		maxf(position.y, minf(surface, highest) + settings.water_line_gap) if is_own_water
		else position.y
	)
	var under := minf(position.y, surface - settings.water_line_gap)
	return SwimVectors.with_y(position, lerpf(above, under, SwimMath.smoothstep(rig.submerged)))


## The degrees by which the view tilts up to keep the [code]head[/code] in the picture, for a camera
## moved from its [code]orbit[/code].
static func tilt(settings: SwimCameraSettings, head: Vector3, orbit: Vector3, position: Vector3,
		field_of_view: float) -> float:
	if settings.water_line == "free":
		return 0.0
	var shift := SwimMath.pitch_of(head - position) - SwimMath.pitch_of(head - orbit)
	var allowed := MAX_SHIFT * field_of_view
	return maxf(shift - clampf(shift, -allowed, allowed), -MAX_DOWNWARD_TILT * field_of_view)
