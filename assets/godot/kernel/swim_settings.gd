@tool
class_name SwimSettings
extends RefCounted
## The values of the tuning that the rules read, in metres.
# It is generated from kernel/swim/settings.rs in swimlab's source.

## The float line lies at least this much immersion past Leave Depth, so that floating never ends a
## swim.
const FLOAT_MARGIN := 0.05

var swim_depth := 0.0
var leave_depth := 0.0
var max_speed := 0.0
var acceleration := 0.0
var friction := 0.0
var sink_speed := 0.0
var turn_rate := 0.0
var thrust := "capped"
var braking := 0.0
var quadratic_drag := 0.0
var turn_friction := 0.0
var limit_speed := false
var sprint_scale := 0.0
var surface_speed_scale := 0.0
var vertical_speed_scale := 0.0
var stroke_rate := 0.0
var stroke_depth := 0.0
var float_depth := 0.0
var tread_water := false
var rise_speed := 0.0
var idle_delay := 0.0
var bob_frequency := 0.0
var bob_damping := 0.0
var buoyancy := 0.0
var dive_by := "aim"
var dive_angle := 0.0
var duck_dive := SwimDuckDiveSettings.new()
var collider := "body"
var swim_height := 0.0
var entry_speed_kept := 0.0
var steering := "view"
var turn_acceleration := 0.0
var bank := 0.0
var pitch_rate := 0.0
var pitch_limit := 0.0
var roll_rate := 0.0
var level_rate := 0.0
var breach := SwimBreachSettings.new()
var water_jump := SwimWaterJumpSettings.new()
var mantle := SwimMantleSettings.new()
var surface := SwimSurfaceSettings.new()


## The immersion at the float line.
func float_line() -> float:
	return maxf(float_depth, leave_depth + FLOAT_MARGIN)


## The values that hold with the head out of the water, or else under it.
func handling(is_head_out: bool) -> SwimHandling:
	var chosen := SwimHandling.new()
	chosen.max_speed = max_speed
	chosen.acceleration = acceleration
	chosen.friction = friction
	chosen.turn_rate = turn_rate
	chosen.steering = steering
	if is_head_out:
		chosen.max_speed = surface.max_speed if surface.has_max_speed else chosen.max_speed
		chosen.acceleration = (
			surface.acceleration if surface.has_acceleration else chosen.acceleration
		)
		chosen.friction = surface.friction if surface.has_friction else chosen.friction
		chosen.turn_rate = surface.turn_rate if surface.has_turn_rate else chosen.turn_rate
		chosen.steering = surface.steering if surface.has_steering else chosen.steering
	return chosen
