class_name SwimSwimming
extends SwimPart
## Swimming, as a list of phases. Each takes what the one before it left.

## From 0 to 1 through each stroke, for animation.
var stroke := 0.0
## It is at the surface, and means to stay there.
var is_afloat := false
var is_ducking := false
## No longer than 1.
var wish := Vector3.ZERO
## The wish for the surface, which ignores pitch.
var level_wish := Vector3.ZERO
var wished_velocity := Vector3.ZERO
var top_speed := 0.0
## The change in velocity that streams and the fluid's lift give in this tick.
var pushed := Vector3.ZERO
var line: SwimFloatLine
var settings: SwimSwimTuning:
	get:
		return body.settings.swim

var _turning: SwimTurning
var _idle_time := 0.0
var _is_idle := false
var _dives := false
var _is_head_out := false


func _init(character: SwimCharacter) -> void:
	super(character)
	line = SwimFloatLine.new(character)
	_turning = SwimTurning.new(character)


func reset() -> void:
	stroke = 0.0
	is_afloat = false
	is_ducking = false
	_idle_time = 0.0
	_turning.reset()


func step(delta: float) -> void:
	if body.mantle.advance(delta):
		return
	var water := body.reading.middle
	var before := body.velocity
	var relative := before - water.velocity
	var lift := settings.buoyancy * body.tuning.world.gravity * (water.density - 1.0)
	pushed = (body.reading.stream() + Vector3.UP * lift * body.reading.immersion) * delta
	_is_head_out = not body.is_diving()

	line.find(relative)
	var ducks := _duck_dive(relative)
	_steer(delta)
	_choose_level(delta)
	_turning.tilt(delta)
	body.dash.begin(delta)
	_aim(delta)

	# Through the water, and along the surface. The float line chooses between the two.
	var loose := _propel(relative, delta)
	if ducks:
		loose.y = minf(loose.y, -settings.dive_speed)
	body.velocity = loose + water.velocity + pushed
	var gliding := body.velocity
	if is_afloat:
		gliding = (
			_propel(SwimMath.along(body.reading.normal, relative), delta) + water.velocity + pushed
		)
	if body.leap.breach(delta):
		return
	var settling := line.hold(before, gliding, delta)
	body.mover.travel(body.velocity * delta, SwimMover.Gait.FREE if _dives else SwimMover.Gait.SWIM)
	if settling != 0.0:
		body.mover.travel(Vector3.UP * settling, SwimMover.Gait.LAND)
	if _is_head_out and not _dives:
		body.mantle.begin()
	body.mover.find_ground(SwimMover.Gait.FREE)


func has_input() -> bool:
	return wish.length() > SwimMath.VECTOR_HAIR


## One of the values that can differ at the surface.
func handling(property: String) -> Variant:
	var is_own: bool = _is_head_out and settings.surface.get("has_" + property)
	return settings.surface.get(property) if is_own else settings.get(property)


## Returns whether one starts.
func _duck_dive(relative: Vector3) -> bool:
	var starts := body.pressed.crouch and settings.dive_speed > 0.0 and line.is_on
	starts = starts and not body.breath.is_gasping
	var is_shallow := line.above > -SwimConstants.DUCK_DEPTH * body.settings.height
	var has_way := -relative.y > SwimConstants.DUCK_SPENT * settings.dive_speed
	is_ducking = starts or (is_ducking and is_shallow and has_way)
	if starts:
		body.pitch = maxf(SwimConstants.DUCK_PITCH, -settings.pitch_limit)
	return starts


func _steer(delta: float) -> void:
	var input := body.input
	var steering: String = handling("steering")
	wish = (
		SwimMath.toward(input.heading, 0.0 if steering == "level" else input.pitch) * input.move.y
	)
	wish += SwimMath.toward(input.heading - 90.0) * input.move.x
	wish = (wish + Vector3.UP * (float(input.jump) - float(input.crouch))).limit_length()
	level_wish = input.level_wish()
	if body.breath.is_gasping:
		level_wish = level_wish if body.breath.is_under_roof() else Vector3.ZERO
		wish = (level_wish + Vector3.UP).normalized()
	_turning.turn(delta)
	if steering == "body":
		var ahead := SwimMath.toward(body.facing)
		wish = ahead * SwimMath.level(wish).length() + Vector3.UP * wish.y
		level_wish = ahead * level_wish.length()


## Decides whether it dives, stays up, or is left to sink or rise.
func _choose_level(delta: float) -> void:
	var by_button := settings.dive_by == "button"
	if by_button and line.is_on:
		_dives = body.input.crouch and not body.input.jump and not body.breath.is_gasping
	else:
		_dives = (
			wish.y < -wish.length() * sin(deg_to_rad(settings.dive_angle)) - SwimMath.VECTOR_HAIR
		)
	_dives = _dives or is_ducking
	_is_idle = not has_input() and _idle_time >= settings.idle_delay - SwimMath.HAIR
	_idle_time = 0.0 if has_input() else minf(_idle_time + delta, settings.idle_delay)
	var floats := settings.tread_water or by_button
	floats = floats or settings.rise_speed > 0.0 or settings.bob_frequency > 0.0
	is_afloat = line.is_on and not _dives and (floats or not _is_idle)


## Gives the wish its speed: along the surface, through the water, or sinking or rising.
func _aim(delta: float) -> void:
	top_speed = handling("max_speed") * body.settings.speed_scale * body.speed_scale
	# Holding Sprint while at rest costs nothing.
	if body.input.sprint and not body.breath.is_gasping:
		if not has_input() or body.stamina.pay_for_sprint(delta):
			top_speed *= settings.sprint_scale
	if _is_head_out:
		top_speed *= settings.surface_speed_scale
	var strokes := has_input() and settings.stroke_rate > 0.0
	stroke = fmod(stroke + settings.stroke_rate * delta, 1.0) if strokes else 0.0
	var speed := top_speed * (1.0 - settings.stroke_depth * (1.0 - cos(TAU * stroke)) / 2.0)
	if is_afloat:
		var way := SwimMath.along(body.reading.normal, level_wish).normalized()
		wished_velocity = way * level_wish.length() * speed
	elif body.breath.is_gasping:
		wished_velocity = (level_wish + Vector3.UP).normalized() * top_speed
	elif not _is_idle:
		wished_velocity = wish * Vector3(1.0, settings.vertical_speed_scale, 1.0) * speed
	elif settings.rise_speed > 0.0:
		wished_velocity = Vector3.UP * settings.rise_speed
	else:
		wished_velocity = Vector3.DOWN * settings.sink_speed


## Drag, thrust and the speed limit, or else a dash. All are relative to the water.
func _propel(relative: Vector3, delta: float) -> Vector3:
	if body.dash.is_under_way():
		return body.dash.velocity()
	var way := wished_velocity.normalized()
	var speed := wished_velocity.length()
	var friction: float = handling("friction") + (0.0 if has_input() else settings.braking)
	var slowed := relative * maxf(1.0 - friction * body.reading.middle.friction * delta, 0.0)
	slowed /= 1.0 + settings.quadratic_drag * slowed.length() * delta
	if has_input() and speed > 0.0:
		slowed = slowed.lerp(way * slowed.length(), minf(settings.turn_friction * delta, 1.0))
	var most: float = handling("acceleration") * speed * delta
	if settings.thrust == "constant" and has_input():
		return (slowed + way * most).limit_length(maxf(speed, slowed.length()))
	var driven := slowed + way * clampf(speed - slowed.dot(way), 0.0, most)
	var limit := maxf(maxf(top_speed, speed), slowed.length())
	return driven.limit_length(limit) if settings.limit_speed else driven
