@tool
class_name SwimCharacterSettings
extends RefCounted
## The values of the tuning that the rules read, in metres.
# It is generated from kernel/settings.rs in swimlab's source.

var height := 0.0
var radius := 0.0
var body_facing := "states"
var plane := "none"
var speed_scale := 0.0
var swim := SwimSettings.new()
var moves := SwimMoveSettings.new()
var walk := SwimWalkSettings.new()
var sensor := SwimSensorSettings.new()


func is_side_on() -> bool:
	return plane == "xy"


## Whether it has flying steering, at the surface or under it. In a plane, the stick always says
## where to go.
func can_fly() -> bool:
	return not is_side_on() and (swim.steering == "fly" or swim.handling(true).steering == "fly")


func capsule_radius() -> float:
	return minf(radius, height / 2.0)


func capsule_height(crouching: bool, lying: bool) -> float:
	var crouched := walk.crouch_height if crouching else 1.0
	var lowered := swim.swim_height if lying else 1.0
	return maxf(height * minf(crouched, lowered), 2.0 * capsule_radius())


## Takes every value from [code]tuning[/code].
func read(tuning: SwimTuning) -> void:
	height = tuning.character.height
	radius = tuning.character.radius
	body_facing = tuning.character.body_facing
	plane = tuning.character.plane
	speed_scale = tuning.character.speed_scale
	swim.swim_depth = tuning.character.swim.swim_depth
	swim.leave_depth = tuning.character.swim.leave_depth
	swim.max_speed = tuning.character.swim.max_speed
	swim.acceleration = tuning.character.swim.acceleration
	swim.friction = tuning.character.swim.friction
	swim.sink_speed = tuning.character.swim.sink_speed
	swim.turn_rate = tuning.character.swim.turn_rate
	swim.thrust = tuning.character.swim.thrust
	swim.braking = tuning.character.swim.braking
	swim.quadratic_drag = tuning.character.swim.quadratic_drag
	swim.turn_friction = tuning.character.swim.turn_friction
	swim.limit_speed = tuning.character.swim.limit_speed
	swim.sprint_scale = tuning.character.swim.sprint_scale
	swim.surface_speed_scale = tuning.character.swim.surface_speed_scale
	swim.vertical_speed_scale = tuning.character.swim.vertical_speed_scale
	swim.stroke_rate = tuning.character.swim.stroke_rate
	swim.stroke_depth = tuning.character.swim.stroke_depth
	swim.float_depth = tuning.character.swim.float_depth
	swim.tread_water = tuning.character.swim.tread_water
	swim.rise_speed = tuning.character.swim.rise_speed
	swim.idle_delay = tuning.character.swim.idle_delay
	swim.bob_frequency = tuning.character.swim.bob_frequency
	swim.bob_damping = tuning.character.swim.bob_damping
	swim.buoyancy = tuning.character.swim.buoyancy
	swim.dive_by = tuning.character.swim.dive_by
	swim.dive_angle = tuning.character.swim.dive_angle
	swim.duck_dive.speed = tuning.character.swim.dive_speed
	swim.collider = tuning.character.swim.collider
	swim.swim_height = tuning.character.swim.swim_height
	swim.entry_speed_kept = tuning.character.swim.entry_speed_kept
	swim.steering = tuning.character.swim.steering
	swim.turn_acceleration = tuning.character.swim.turn_acceleration
	swim.bank = tuning.character.swim.bank
	swim.pitch_rate = tuning.character.swim.pitch_rate
	swim.pitch_limit = tuning.character.swim.pitch_limit
	swim.roll_rate = tuning.character.swim.roll_rate
	swim.level_rate = tuning.character.swim.level_rate
	swim.breach.speed = tuning.character.swim.breach_speed
	swim.breach.scale = tuning.character.swim.breach_scale
	swim.water_jump.speed = tuning.character.swim.water_jump_speed
	swim.water_jump.depth = tuning.character.swim.water_jump_depth
	swim.water_jump.buffer = tuning.character.swim.jump_buffer
	swim.mantle.height = tuning.character.swim.mantle_height
	swim.mantle.time = tuning.character.swim.mantle_time
	swim.surface.has_max_speed = tuning.character.swim.surface.has_max_speed
	swim.surface.max_speed = tuning.character.swim.surface.max_speed
	swim.surface.has_acceleration = tuning.character.swim.surface.has_acceleration
	swim.surface.acceleration = tuning.character.swim.surface.acceleration
	swim.surface.has_friction = tuning.character.swim.surface.has_friction
	swim.surface.friction = tuning.character.swim.surface.friction
	swim.surface.has_turn_rate = tuning.character.swim.surface.has_turn_rate
	swim.surface.turn_rate = tuning.character.swim.surface.turn_rate
	swim.surface.has_steering = tuning.character.swim.surface.has_steering
	swim.surface.steering = tuning.character.swim.surface.steering
	moves.dash.enabled = tuning.character.dash.enabled
	moves.dash.speed = tuning.character.dash.speed
	moves.dash.duration = tuning.character.dash.duration
	moves.dash.cooldown = tuning.character.dash.cooldown
	moves.dash.cost = tuning.character.dash.cost
	moves.dash.chain_window = tuning.character.dash.chain_window
	moves.dash.chain_bonus = tuning.character.dash.chain_bonus
	moves.dash.chain_limit = int(tuning.character.dash.chain_limit)
	moves.stamina.enabled = tuning.character.stamina.enabled
	moves.stamina.seconds = tuning.character.stamina.seconds
	moves.stamina.refill_delay = tuning.character.stamina.refill_delay
	moves.stamina.refill_seconds = tuning.character.stamina.refill_seconds
	moves.breath.enabled = tuning.character.breath.enabled
	moves.breath.seconds = tuning.character.breath.seconds
	moves.breath.refill_seconds = tuning.character.breath.refill_seconds
	moves.breath.when_empty = tuning.character.breath.when_empty
	walk.turn_rate = tuning.character.walk.turn_rate
	walk.crouch_height = tuning.character.walk.crouch_height
	sensor.activation_distance = tuning.character.sensor.activation_distance
	sensor.enter_fluid_height = tuning.character.sensor.enter_fluid_height
	sensor.leave_fluid_height = tuning.character.sensor.leave_fluid_height
