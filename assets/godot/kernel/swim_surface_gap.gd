@tool
class_name SwimSurfaceGap
extends RefCounted
## Keeps the camera off the surface of the water.
# It is generated from kernel/camera/surface_gap.rs in swimlab's source.

## Keeping off the surface may move the head this share of the field of view up or down the picture.
const MAX_SHIFT := 0.25


## [code]position[/code], raised or lowered to keep the gap on the side where the character's eye
## is.
static func keep(position: Vector3, rig: SwimRig, settings: SwimCameraSettings,
		profile: SwimProfile, subject: SwimSubject, host: SwimCameraHost) -> Vector3:
	if settings.water_line == "free":
		return position
	var surface := host.surface_at(position)
	if not is_finite(surface):
		return position
	# A surface over this is not the character's, as when that is in a pocket of air.
	var highest := subject.head().y + maxf(subject.height, profile.distance / 2.0)
	if surface >= highest:
		surface = subject.surface if subject.has_surface else surface
	var above := (
		maxf(position.y, surface + settings.water_line_gap) if surface < highest else position.y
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
	return shift - clampf(shift, -allowed, allowed)
