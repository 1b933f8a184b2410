class_name SwimCharacter
extends CharacterBody3D
## swimlab's character: it walks, wades, falls, swims, climbs, and rides and pushes what moves.
##
## Its origin is at its feet, and it makes its own capsule. Set [member input] before each physics
## tick, or give it a [SwimPlayer]. The node never turns: pose a model from [member facing],
## [member axis], [member roll] and [member bank], as [SwimFigure] does.

signal state_changed(from: State, to: State)
signal water_jumped
signal breached
signal dashed(speed: float)
signal out_of_breath
signal respawned
signal teleported
## Any move has done something. The names are those of swimlab's trace, such as "dash".
signal move_event(event: String, speed: float)

enum State { SWIM, WALK, FALL, NONE, CLIMB }

const GROUP := &"swim_characters"
## The same states, as the rules name them.
const STATE_NAMES: Array[String] = ["swim", "walk", "fall", "none", "climb"]
## A character that has fallen this far below its start will meet nothing more.
const LOST_DEPTH := 1000.0

@export var tuning := SwimTuning.new()
## The shape that it keeps to the size of its capsule. Without one, it makes its own.
@export var collider: CollisionShape3D
## The view's heading and pitch at the start, in degrees.
@export var start_look := Vector2.ZERO
## The body's heading at the start, in degrees.
@export var start_facing := 0.0
@export var start_velocity := Vector3.ZERO
## Reverses a flyer's pitch.
@export var invert_pitch := false

## Takes a point, and returns the [SwimSample] of the water at or under it, or null.
## Replace it to swim in your own water.
var water_query: Callable = SwimWaters.sample.bind(self)
## Multiplies its top speeds, for power-ups and the like.
var speed_scale := 1.0
## Where it respawns. Move it for a checkpoint.
var start := Vector3.ZERO
## The last gate that it has passed on a [SwimCourse], where it respawns instead.
var checkpoint: SwimCheckpoint
## Where its middle was a tick ago.
var last_center := Vector3.ZERO
var input := SwimInput.new()
var state := State.NONE
var facing := 0.0
var pitch: float:
	get:
		return memory.pose.pitch
## The direction of its capsule, from the feet to the head.
var axis: Vector3:
	get:
		return memory.pose.axis
## How far a flyer has rolled to its right.
var roll: float:
	get:
		return memory.pose.roll
var bank: float:
	get:
		return memory.pose.bank
var dash: SwimDash:
	get:
		return memory.moves.dash
var stamina: SwimStamina:
	get:
		return memory.moves.stamina
var breath: SwimBreath:
	get:
		return memory.moves.breath
var settings: SwimCharacterTuning:
	get:
		return tuning.character
## The values of [member tuning] that the rules read. They are taken afresh in each tick.
var rules := SwimCharacterSettings.new()
## What the rules carry from tick to tick, with the state of each move.
var memory := SwimCharacterMemory.new()
var tick := SwimTick.new()
var host := SwimCharacterHost.new(self)
var reading := SwimReading.new()
var mover := SwimMover.new(self)
var swim := SwimAfloat.new(self)
var land := SwimLand.new(self)
var climb := SwimClimb.new(self)
var riding := SwimRiding.new(self)
var pushing := SwimPushing.new(self)
## The moves' events in this tick, each with its speed. Their signals wait for the tick's end.
var events: Dictionary[String, float] = {}

var _has_begun := false


func _ready() -> void:
	add_to_group(GROUP)
	rules.read(tuning)
	mover.attach()
	# Once it has been put in its place, and the water and the ground around it are ready too.
	get_tree().physics_frame.connect(_begin, CONNECT_ONE_SHOT)


func _physics_process(delta: float) -> void:
	_begin()
	last_center = center()
	pushing.begin_tick()
	riding.follow_base()
	_start_tick(delta)
	var depth := global_position.z
	var jumper := body()
	if SwimPhases.try_water_jump(jumper, memory, rules, tick, host):
		take_motion(jumper)
		mover.is_on_ground = false
		_choose_state()
	var posed := body()
	SwimPosture.update(posed, memory, rules, tick, host)
	global_position = posed.feet
	mover.resize()
	match state:
		State.SWIM:
			swim.step(delta)
		State.WALK:
			land.walk(delta)
		State.FALL:
			land.fall(delta)
		State.CLIMB:
			climb.step(delta)
		State.NONE:
			velocity = Vector3.ZERO
	if is_side_on():
		global_position.z = depth
		velocity.z = 0.0
	var moved := body()
	SwimPhases.advance_timers(moved, memory, rules, tick, 0.0)
	SwimPhases.end_tick(moved, memory, rules, delta, host)
	take_motion(moved)
	reading.take(self)
	_choose_state()
	riding.update_base()
	pushing.end_tick(delta)
	_signal_events()
	var is_lost := state == State.FALL and global_position.y < start.y - LOST_DEPTH
	if is_lost or breath.has_drowned(rules.moves.breath):
		respawn()


## Puts it back at [member start] or its [member checkpoint], or in the nearest open space, rested.
## With physics on its own thread, call it only in a physics tick.
func respawn() -> void:
	_put_at_start()
	var anchor := center()
	if checkpoint != null:
		var feet := checkpoint.center + Vector3.DOWN * settings.height / 2.0
		global_position += allowed_motion(feet - global_position)
		facing = checkpoint.heading
		input.heading = checkpoint.heading
		anchor = checkpoint.anchor
	var placed := body()
	SwimPlacement.make_room(placed, rules, anchor, host)
	_take_place(placed)
	_finish_spawn()


## Moves its feet to [param place], and keeps its velocity and its meters.
func teleport(place: Vector3) -> void:
	global_position = place
	memory.moves.mantle.leave_water()
	_sense_new_place()
	teleported.emit()


## Gives it an [param impulse], in newton seconds.
func push(impulse: Vector3) -> void:
	velocity += allowed_motion(impulse) / settings.mass
	if state == State.WALK and impulse.y > 0.0:
		mover.find_ground(SwimMover.CollisionMode.FREE)
		_choose_state()


## Fills the [param meters] that it names, which can be "breath" and "stamina".
func refill(meters: Array) -> void:
	if "breath" in meters:
		breath.refill()
	if "stamina" in meters:
		memory.moves.stamina = SwimStamina.new()


## A [SwimStep] that sets how it starts acts on it now. Returns false for any other property.
func take_step(property: String, value: Variant, seconds: float) -> bool:
	if property == "position" and seconds == 0.0:
		teleport(global_position - position + value)
	elif property == "start_velocity":
		velocity = value
	elif property == "start_facing":
		facing = value
	elif property == "start_look":
		input.heading = value.x
		input.pitch = value.y
	else:
		return false
	return true


## The character as the rules see it now.
func body() -> SwimBody:
	var now := SwimBody.new()
	now.feet = global_position
	now.velocity = velocity
	now.facing = facing
	now.state = STATE_NAMES[state]
	now.height = settings.height
	now.stature = mover.stature
	now.radius = mover.radius
	now.axis = memory.pose.axis
	now.lift = memory.pose.lift
	now.eye_height = settings.eye_height
	now.water = reading.water
	return now


## Takes back what the rules have changed in a [method body].
func take_motion(changed: SwimBody) -> void:
	velocity = changed.velocity
	facing = changed.facing


## Its height against the usual 1.8 m, by which small distances scale.
func size() -> float:
	return settings.height / SwimBody.USUAL_HEIGHT


## The middle of its capsule.
func center() -> Vector3:
	return global_position + Vector3.UP * (mover.stature / 2.0 + memory.pose.lift)


func eye() -> Vector3:
	return body().eye()


## Whether the stick turns its body now.
func is_flying() -> bool:
	return SwimControls.is_flying(body(), memory, rules)


func is_side_on() -> bool:
	return rules.plane == "xy"


## The part of [param motion] that can move it, which is all of it unless it keeps to a plane.
func allowed_motion(motion: Vector3) -> Vector3:
	return SwimPlane.flatten(motion) if is_side_on() else motion


func is_diving() -> bool:
	return body().is_diving()


## A character that starts disabled is not in the physics yet, and begins in its first tick.
func _begin() -> void:
	if _has_begun or not can_process():
		return
	_has_begun = true
	start = global_position
	_put_at_start()
	_finish_spawn()


func _put_at_start() -> void:
	global_position = start
	velocity = start_velocity
	facing = start_facing
	input.heading = start_look.x
	input.pitch = start_look.y
	state = State.NONE
	rules.read(tuning)
	memory = SwimCharacterMemory.new()
	mover.resize()
	var placed := body()
	SwimPlacement.lie_down_to_fit(placed, rules, host)
	_take_place(placed)


func _take_place(placed: SwimBody) -> void:
	global_position = placed.feet
	memory.pose.axis = placed.axis
	mover.resize()


func _finish_spawn() -> void:
	_sense_new_place()
	velocity = start_velocity if checkpoint == null else Vector3.ZERO
	respawned.emit()


func _sense_new_place() -> void:
	reset_physics_interpolation()
	last_center = center()
	riding.base = null
	climb.grip = Vector2.ZERO
	mover.find_ground(SwimMover.CollisionMode.FREE)
	reading.take(self)
	_choose_state()


func _start_tick(delta: float) -> void:
	rules.read(tuning)
	var limits := tuning.camera.pitch_limits
	input.pitch = clampf(input.pitch, limits.x, limits.y)
	tick.dt = delta
	tick.gravity = tuning.world.gravity
	tick.speed_scale = speed_scale
	tick.movement = input.move
	tick.look = Vector2(SwimMath.wrap_degrees(input.heading), input.pitch)
	tick.pressed = memory.held.update(input)
	tick.held = memory.held
	tick.roll = input.roll
	SwimControls.interpret(tick, body(), memory, rules, invert_pitch)


## Of the states that can run, takes the one of highest priority.
func _choose_state() -> void:
	var before := state
	var now := body()
	memory.moves.water_jump.update(now, mover.is_on_ground)
	var can_swim := settings.sensor.enabled and SwimSensor.can_swim(now, memory, rules)
	climb.update_grip()
	var can_climb := settings.climb.enabled and climb.grip != Vector2.ZERO
	# Of two with the same priority, the earlier runs.
	var states: Array[State] = [State.CLIMB, State.SWIM, State.WALK, State.FALL]
	var priorities: Array[float] = [
		settings.climb.priority if can_climb else -INF,
		settings.swim.priority if settings.swim.enabled and can_swim else -INF,
		settings.walk.priority if settings.walk.enabled and mover.is_on_ground else -INF,
		settings.fall.priority if settings.fall.enabled else -INF,
	]
	var highest: float = priorities.max()
	state = states[priorities.find(highest)] if highest > -INF else State.NONE
	if state != State.CLIMB:
		climb.grip = Vector2.ZERO
	SwimPhases.keep_to_state(memory, STATE_NAMES[state])
	if state != before:
		if state == State.SWIM:
			SwimPhases.enter_water(now, rules)
			take_motion(now)
		riding.change_frame(before, state)
		state_changed.emit(before, state)


func _signal_events() -> void:
	for event in events:
		move_event.emit(event, events[event])
		match event:
			SwimWaterJump.WATER_JUMPED:
				water_jumped.emit()
			SwimBreach.BREACHED:
				breached.emit()
			SwimDash.DASHED:
				dashed.emit(events[event])
			SwimBreath.OUT_OF_BREATH:
				out_of_breath.emit()
	events.clear()
