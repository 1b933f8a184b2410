class_name SwimCharacter
extends CharacterBody3D
## swimlab's character: it walks, wades, falls, swims and climbs out.
##
## Its origin is at its feet, and it makes its own capsule. Set [member input] before each physics
## tick, or give it a [SwimPlayer]. The node never turns: pose a model from [member facing],
## [member pitch] and [member bank], as [SwimFigure] does.

signal state_changed(from: State, to: State)
signal water_jumped
signal breached
signal dashed(speed: float)
signal out_of_breath
signal respawned

enum State { SWIM, WALK, FALL, NONE }

## A character that has fallen this far below its start will meet nothing more.
const LOST_DEPTH := 1000.0

@export var tuning := SwimTuning.new()
## The view's heading and pitch at the start, in degrees.
@export var start_look := Vector2.ZERO
## The body's heading at the start, in degrees.
@export var start_facing := 0.0
@export var start_velocity := Vector3.ZERO

## Takes a point, and returns the [SwimSample] of the water at or under it, or null.
## Replace it to swim in your own water.
var water_query: Callable = SwimWaters.sample.bind(self)
## Multiplies its top speeds, for power-ups and the like.
var speed_scale := 1.0
## Where it respawns. Move it for a checkpoint.
var start := Vector3.ZERO
var input := SwimInput.new()
var state := State.NONE
var facing := 0.0
var pitch := 0.0
var bank := 0.0
var reading := SwimReading.new()
var mover := SwimMover.new(self)
var swim := SwimSwimming.new(self)
var land := SwimLand.new(self)
var leap := SwimLeap.new(self)
var dash := SwimDash.new(self)
var stamina := SwimStamina.new(self)
var breath := SwimBreath.new(self)
var mantle := SwimMantle.new(self)
## The buttons that have gone down in this tick.
var pressed := SwimInput.new()
var settings: SwimCharacterTuning:
	get:
		return tuning.character

var _held := SwimInput.new()


func _ready() -> void:
	mover.attach()
	# Once it has been put in its place, and the water and the ground around it are ready too.
	get_tree().physics_frame.connect(_begin, CONNECT_ONE_SHOT)


func _physics_process(delta: float) -> void:
	_note_presses()
	var limits := tuning.camera.pitch_limits
	input.pitch = clampf(input.pitch, limits.x, limits.y)
	if leap.jump_out(delta):
		_choose_state()
	mover.resize()
	match state:
		State.SWIM:
			swim.step(delta)
		State.WALK:
			land.walk(delta)
		State.FALL:
			land.fall(delta)
		State.NONE:
			velocity = Vector3.ZERO
	if state != State.SWIM or mantle.is_under_way:
		pitch = SwimMath.pitch_of(velocity) if leap.is_breaching else 0.0
	dash.age(delta)
	stamina.refill(delta)
	breath.draw(delta)
	if settings.body_facing == "view":
		facing = SwimMath.wrapped(input.heading)
	reading.take(self)
	_choose_state()
	if breath.has_drowned() or (state == State.FALL and global_position.y < start.y - LOST_DEPTH):
		respawn()


## Puts it back at [member start], rested. With physics on its own thread, call it only in a
## physics tick.
func respawn() -> void:
	global_position = start
	reset_physics_interpolation()
	velocity = start_velocity
	facing = start_facing
	pitch = 0.0
	input.heading = start_look.x
	input.pitch = start_look.y
	state = State.NONE
	for part: SwimPart in [swim, leap, dash, stamina, breath, mantle]:
		part.reset()
	_held = SwimInput.new()
	mover.resize()
	mover.find_ground(SwimMover.Gait.FREE)
	reading.take(self)
	_choose_state()
	velocity = start_velocity
	respawned.emit()


## Its height against the usual 1.8 m, by which small distances scale.
func size() -> float:
	return settings.height / SwimConstants.USUAL_HEIGHT


func eye() -> Vector3:
	return global_position + Vector3.UP * mover.stature * settings.eye_height


func is_diving() -> bool:
	return state == State.SWIM and reading.surface > global_position.y + mover.stature


## Turns the body toward [param wish], if there is one.
func turn_toward(wish: Vector3, most_degrees: float) -> void:
	if wish.length() > SwimMath.VECTOR_HAIR:
		var turn := SwimMath.wrapped(SwimMath.heading_of(wish) - facing)
		facing = SwimMath.wrapped(facing + clampf(turn, -most_degrees, most_degrees))


func _begin() -> void:
	start = global_position
	respawn()


func _note_presses() -> void:
	for button: StringName in [&"jump", &"crouch", &"dash"]:
		pressed.set(button, input.get(button) and not _held.get(button))
		_held.set(button, input.get(button))


## Of the states that can run, takes the one of highest priority.
func _choose_state() -> void:
	var before := state
	leap.is_rising = leap.is_rising and velocity.y > 0.0 and not mover.is_on_ground
	var priorities: Array[float] = [
		settings.swim.priority if settings.swim.enabled and _can_swim() else -INF,
		settings.walk.priority if settings.walk.enabled and mover.is_on_ground else -INF,
		settings.fall.priority if settings.fall.enabled else -INF,
	]
	var highest: float = priorities.max()
	state = priorities.find(highest) as State if highest > -INF else State.NONE
	if state != State.SWIM:
		swim.reset()
		mantle.reset()
		leap.buffer_left = 0.0
	leap.is_breaching = leap.is_breaching and state == State.FALL
	if state != before:
		if state == State.SWIM:
			velocity.y *= settings.swim.entry_speed_kept
		state_changed.emit(before, state)


func _can_swim() -> bool:
	var sensor := settings.sensor
	if not sensor.enabled or leap.is_rising:
		return false
	if mantle.is_under_way:
		return true
	var goes_on := state == State.SWIM
	var needed := settings.swim.leave_depth if goes_on else settings.swim.swim_depth
	var gate := sensor.leave_fluid_height if goes_on else sensor.enter_fluid_height
	var above := global_position.y + settings.height / 2.0 - reading.surface
	return (
		reading.immersion + SwimMath.VECTOR_HAIR >= needed
		and (
			gate == 0.0
			or reading.fluid_height(self) + SwimMath.VECTOR_HAIR >= gate * settings.height
		)
		and (goes_on or above <= sensor.activation_distance + SwimMath.VECTOR_HAIR)
	)
