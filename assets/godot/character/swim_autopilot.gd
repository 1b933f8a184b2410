class_name SwimAutopilot
## Sets the input of a [SwimCharacter] as a player would, whatever its steering.

## One that rises and dives by the buttons leaves them alone this near to the right height.
const LEVEL_ENOUGH := 0.5


## Lets go of the stick and the buttons, and keeps the view.
static func let_go(character: SwimCharacter) -> void:
	var input := SwimInput.new()
	input.heading = character.input.heading
	input.pitch = character.input.pitch
	character.input = input


## Takes it this [param way] at full input.
static func steer(character: SwimCharacter, way: Vector3, delta: float) -> void:
	var level := SwimMath.horizontal(way)
	var input := SwimInput.new()
	character.input = input
	input.move = Vector2(0.0, 1.0)
	input.heading = character.facing if level.is_zero_approx() else SwimMath.heading_of(level)
	input.pitch = SwimMath.pitch_of(way)
	if character.is_side_on():
		input.move = Vector2(way.x, way.y).normalized()
		return
	if character.state != SwimCharacter.State.SWIM:
		return
	var swim := character.rules.swim
	var is_diving := character.is_diving()
	if not is_diving and character.breath.left() < 1.0:
		# It gets its breath back before it dives again.
		input.pitch = 0.0
	elif swim.handling(not is_diving).steering == "level":
		input.move.y = minf(level.length() / maxf(absf(way.y), SwimMath.EPSILON), 1.0)
		input.jump = is_diving and way.y > LEVEL_ENOUGH
		input.crouch = way.y < -LEVEL_ENOUGH
	elif not is_diving and swim.dive_by == "button":
		input.crouch = way.y < -LEVEL_ENOUGH
	if character.is_flying():
		_fly_along_view(character, delta)


static func _fly_along_view(character: SwimCharacter, delta: float) -> void:
	var input := character.input
	var swim := character.rules.swim
	var way := SwimMath.look_vector(Vector2(input.heading, input.pitch))
	var forward := character.memory.pose.forward(character.facing)
	var up := character.memory.pose.up(character.facing)
	var to_right := rad_to_deg(atan2(way.dot(forward.cross(up)), way.dot(forward)))
	# Pitching toward a way that is behind would start a loop, so it aims along its own heading.
	var ahead := SwimMath.look_vector(Vector2(character.facing, input.pitch))
	var upward := rad_to_deg(atan2(ahead.dot(up), ahead.dot(forward)))
	var yaw_speed := to_right / delta
	if swim.turn_acceleration > 0.0:
		var change := swim.turn_acceleration * delta
		yaw_speed = SwimTurning.stoppable_speed(absf(to_right), change, delta) * signf(to_right)
	var turn_rate := maxf(swim.handling(not character.is_diving()).turn_rate, SwimMath.EPSILON)
	var stick := Vector2(yaw_speed / turn_rate, -upward / (SwimFlying.pitch_rate(swim) * delta))
	input.move = stick.clampf(-1.0, 1.0)
	input.roll = clampf(-character.roll / maxf(swim.roll_rate * delta, SwimMath.EPSILON), -1.0, 1.0)
	input.stroke = true
