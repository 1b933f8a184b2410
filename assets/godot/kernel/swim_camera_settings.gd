@tool
class_name SwimCameraSettings
extends RefCounted
## The values of the tuning that the rules read, in metres.
# It is generated from kernel/camera/settings.rs in swimlab's source.

## The side view looks along -Z, so +X is to the right.
const SIDE_HEADING := 180.0

var view := "third_person"
var field_of_view := 0.0
var distance := 0.0
var lag := 0.0
var offset := Vector2.ZERO
var pitch_limits := Vector2.ZERO
var follow_rate := 0.0
var follow_delay := 0.0
var speed_field_of_view := 0.0
var water_line := "free"
var water_line_gap := 0.0
var blend_time := 0.0
var under_water := SwimUnderWaterSettings.new()


func allowed_pitch(pitch: float) -> float:
	return clampf(pitch, pitch_limits.x, pitch_limits.y)


## The nearest that the view can point to this [code]look[/code].
func allowed_look(look: Vector2) -> Vector2:
	return Vector2(SIDE_HEADING, 0.0) if view == "side" else Vector2(look.x, allowed_pitch(look.y))


## The values [code]share[/code] of the way to those under water.
func profile(share: float) -> SwimProfile:
	var under := under_water
	var blended := SwimProfile.new()
	blended.distance = distance
	blended.lag = lag
	blended.field_of_view = field_of_view
	blended.offset = offset
	if under.has_distance:
		var diving := under.distance
		blended.distance = lerpf(distance, diving, share)
	if under.has_lag:
		var diving := under.lag
		blended.lag = lerpf(lag, diving, share)
	if under.has_field_of_view:
		var diving := under.field_of_view
		blended.field_of_view = lerpf(field_of_view, diving, share)
	blended.offset = offset.lerp(under.offset if under.has_offset else offset, share)
	return blended


## Takes every value from [code]tuning[/code].
func read(tuning: SwimTuning) -> void:
	view = tuning.camera.view
	field_of_view = tuning.camera.field_of_view
	distance = tuning.camera.distance
	lag = tuning.camera.lag
	offset = tuning.camera.offset
	pitch_limits = tuning.camera.pitch_limits
	follow_rate = tuning.camera.follow_rate
	follow_delay = tuning.camera.follow_delay
	speed_field_of_view = tuning.camera.speed_field_of_view
	water_line = tuning.camera.water_line
	water_line_gap = tuning.camera.water_line_gap
	blend_time = tuning.camera.blend_time
	under_water.has_distance = tuning.camera.under_water.has_distance
	under_water.distance = tuning.camera.under_water.distance
	under_water.has_lag = tuning.camera.under_water.has_lag
	under_water.lag = tuning.camera.under_water.lag
	under_water.has_field_of_view = tuning.camera.under_water.has_field_of_view
	under_water.field_of_view = tuning.camera.under_water.field_of_view
	under_water.has_offset = tuning.camera.under_water.has_offset
	under_water.offset = tuning.camera.under_water.offset
