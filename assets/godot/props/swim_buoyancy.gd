@tool
class_name SwimBuoyancy
extends Node
## Makes the [RigidBody3D] that is its parent float, drift and carry a [SwimCharacter].
##
## The draft, the tilt and the bobbing follow from the body's collision shapes and its mass.

signal entered_water(speed: float)
signal left_water

const GROUP := &"swim_buoyancy"
const KG_PER_CUBIC_METRE := 1000.0
## The share of critical damping that the surface gives at a [member damping] of 1.
const DAMPING_RATIO := 0.15
## No more fluids than this are felt one above another.
const MAX_LAYERS := 3
## No wave accelerates water by more than this. A larger change is a step into other water.
const MAX_ACCELERATION := 20.0

## Sets the body's mass from its volume: at 0.5, half of it is under fresh water. At 0, the body
## keeps the mass that it has.
@export_range(0.0, 3.0, 0.001, "or_greater", "suffix:kg/L") var density := 0.5:
	set(value):
		density = value
		remeasure()
## The volume of the body's shapes. At 0, it is measured.
@export_range(0.0, 10.0, 0.001, "or_greater", "suffix:m³") var volume := 0.0:
	set(value):
		volume = value
		remeasure()
## With this off, water does not act on the body.
@export var is_buoyant := true
## The factor on the water's drag, against both moving and turning.
@export_range(0.0, 5.0, 0.01, "or_greater") var drag := 1.0
## The factor on the damping at the surface, which settles bobbing and rocking.
@export_range(0.0, 5.0, 0.01, "or_greater") var damping := 1.0
## The factor on the water that the body drags along. At 1, that is half of what it displaces.
@export_range(0.0, 3.0, 0.01, "or_greater") var added_mass := 1.0
## An extra torque toward upright, for boats that must not capsize.
@export_range(0.0, 10.0, 0.01, "or_greater") var upright := 0.0

## Takes a point, and returns the [SwimSample] of the water at or under it, or null. Set it to
## float in your own water.
var water_query := Callable()
## How the body lay in the water in the last tick.
var immersion := SwimImmersion.new()

var _hull: SwimHull
var _hollows: Array[SwimHullAir] = []
var _gravity := Vector3.INF
var _last_wave_velocity := Vector3.ZERO
var _rider_mass := 0.0
var _rider_point := Vector3.ZERO

@onready var body := get_parent() as RigidBody3D


## The buoyancy of [param floater], or null.
static func of(floater: Node) -> SwimBuoyancy:
	for child in floater.get_children():
		if child is SwimBuoyancy:
			return child
	return null


func _ready() -> void:
	add_to_group(GROUP)
	set_physics_process(body != null and not Engine.is_editor_hint())


func _physics_process(delta: float) -> void:
	# A body whose shapes are all disabled is measured again until it has one.
	if _hull == null or _hull.volume <= 0.0:
		_measure()
	var was_displacing := immersion.displaced
	var state := PhysicsServer3D.body_get_direct_state(body.get_rid())
	var is_first := not _gravity.is_finite()
	_gravity = _default_gravity() if is_first else state.total_gravity
	var water := _immerse() if is_buoyant and _hull.volume > 0.0 and not body.freeze else null
	if water != null:
		if is_first:
			# A body that starts in the water has not plunged into it.
			was_displacing = immersion.displaced
			_last_wave_velocity = water.velocity - water.flow
		_move(state, water, was_displacing, delta)
	else:
		immersion = SwimImmersion.new()
		if _rider_mass > 0.0:
			body.apply_force(_gravity * _rider_mass, _rider_point - body.global_position)
	_rider_mass = 0.0
	if water != null and was_displacing <= 0.0:
		entered_water.emit(body.linear_velocity.length())
	elif water == null and was_displacing > 0.0:
		left_water.emit()


func _get_configuration_warnings() -> PackedStringArray:
	return [] if get_parent() is RigidBody3D else ["Its parent must be a RigidBody3D."]


## Call this after you change the body's shapes.
func remeasure() -> void:
	_hull = null


## Adds the weight and the inertia of a rider at [param point], for one tick.
func carry(mass: float, point: Vector3) -> void:
	_rider_mass += mass
	_rider_point = _rider_point.lerp(point, mass / _rider_mass)


## Gives the body and the water that it drags along an [param impulse]. At a [param point] in the
## world, it also spins the body.
func push(impulse: Vector3, point := Vector3.INF) -> void:
	var own := impulse * body.mass / moving_mass()
	if point.is_finite():
		body.apply_impulse(own, point - body.global_position)
	else:
		body.apply_central_impulse(own)


## The body's mass with that of the water that it drags along.
func moving_mass() -> float:
	return body.mass + 0.5 * added_mass * immersion.displaced


## The physics knows a body's gravity only once it has taken a step.
func _default_gravity() -> Vector3:
	var strength: float = ProjectSettings.get_setting("physics/3d/default_gravity")
	var down: Vector3 = ProjectSettings.get_setting("physics/3d/default_gravity_vector")
	return down * strength * body.gravity_scale


func _measure() -> void:
	_hull = SwimHull.new(body, volume)
	if density > 0.0 and _hull.volume > 0.0:
		body.mass = density * KG_PER_CUBIC_METRE * _hull.volume
	_hollows.assign(body.get_children().filter(func(it: Node) -> bool: return it is SwimHullAir))
	for hollow in _hollows:
		if not hollow.flooded.is_connected(_count_air):
			hollow.flooded.connect(_count_air)
	_count_air()


func _count_air() -> void:
	if _hull != null:
		_hull.set_air(_hollows)


## Cuts the hull by each fluid, from the lowest up. Returns the highest that wets it, or null.
func _immerse() -> SwimSample:
	var pose := body.global_transform
	var bounds := pose * _hull.bounds
	var probe := SwimVectors.with_y(pose * _hull.centroid, bounds.position.y)
	var water := _water_at(probe)
	if immersion.displaced > 0.0 and (water == null or water.height < probe.y):
		# Its lowest point may be under the water's bottom.
		probe = pose * (immersion.moment / immersion.displaced)
		water = _water_at(probe)
	immersion = SwimImmersion.new()
	var lowest := -INF
	var hull_from_world := pose.affine_inverse()
	for layer in MAX_LAYERS:
		if water == null or water.height <= probe.y:
			return null
		var weight := water.density * KG_PER_CUBIC_METRE
		var top := minf(water.height, water.layer_top)
		# The steep side of a volume is no surface to slide down.
		var normal := water.normal if top == water.height and water.normal.y > 0.3 else Vector3.UP
		_hull.cut(
			hull_from_world * Plane(normal, SwimVectors.with_y(probe, top)), weight, immersion
		)
		lowest = maxf(lowest, water.bottom)
		if lowest > bounds.position.y:
			_hull.cut(hull_from_world * Plane(Vector3.UP, lowest), -weight, immersion)
		if top == water.height or top > bounds.end.y or layer + 1 == MAX_LAYERS:
			break
		lowest = top
		probe.y = top + 10.0 * SwimWaters.TOUCHING
		water = _water_at(probe)
	return water if immersion.displaced > SwimMath.VECTOR_EPSILON else null


func _water_at(point: Vector3) -> SwimSample:
	if water_query.is_valid():
		return water_query.call(point)
	var radius := sqrt(_hull.spread.length_squared() / 3.0)
	return SwimWaters.sample(point, self, radius, not _hollows.is_empty())


## Changes the body's velocities. Drag, damping and lift are taken at the tick's end, which is
## stable however light the body is.
func _move(
	state: PhysicsDirectBodyState3D, water: SwimSample, was_displacing: float, delta: float
) -> void:
	var displaced := immersion.displaced
	var gravity := _gravity.length()
	var added := 0.5 * added_mass * displaced
	var moving := body.mass + added + _rider_mass
	var basis := state.transform.basis
	var center := state.transform * state.center_of_mass_local
	var arm := state.transform * (immersion.moment / displaced) - center

	var acceleration := (water.velocity - water.flow - _last_wave_velocity) / delta
	_last_wave_velocity = water.velocity - water.flow
	if was_displacing <= 0.0 or acceleration.length() > MAX_ACCELERATION:
		acceleration = Vector3.ZERO
	var lift := acceleration * (displaced + added) - _gravity * displaced
	lift += water.stream_force * immersion.volume
	var steady := lift + _gravity * (body.mass + _rider_mass)

	var slip := state.linear_velocity - water.velocity + state.angular_velocity.cross(arm)
	var facing := _hull.drag_area.times_speed((slip + steady * delta / moving) * basis)
	var full_drag := 0.5 * drag * displaced / _hull.volume * facing
	var resistance := 2.0 * full_drag / (1.0 + sqrt(1.0 + 4.0 * full_drag * delta / moving))
	# Water that starts to move with the body takes a share of its momentum.
	var gained := 0.5 * added_mass * minf(damping, 1.0) * maxf(displaced - was_displacing, 0.0)
	var drag_impulse := slip * (resistance * delta + gained)

	var area := maxf(absf(immersion.area), SwimMath.EPSILON)
	var damper := 2.0 * DAMPING_RATIO * damping * sqrt(moving * gravity / area) * delta
	var stiffness := damper + gravity * delta * delta
	var rising := water.normal.dot(state.linear_velocity - water.velocity)
	var impulse := steady * delta - drag_impulse - water.normal * (area * rising * stiffness)
	# A rider's feet can slip, so it adds its inertia only to rising and sinking.
	var inertia := body.mass + added + resistance * delta
	var heave := water.normal * water.normal.dot(impulse)
	var change := (impulse - heave) / inertia + heave / (inertia + _rider_mass + area * stiffness)
	# The physics adds gravity itself.
	state.linear_velocity += change - _gravity * delta

	var twist := arm.cross(lift * delta - drag_impulse - change * (added + resistance * delta))
	twist += (_rider_point - center).cross(_gravity * _rider_mass * delta)
	_turn(state, twist, arm, stiffness, delta)


## Gives the body the angular impulse [param twist], less what the water resists.
func _turn(
	state: PhysicsDirectBodyState3D, twist: Vector3, arm: Vector3, stiffness: float, delta: float
) -> void:
	var displaced := immersion.displaced
	var basis := state.transform.basis
	var gravity := _gravity.length()
	var righting := upright * _hull.bounds.get_longest_axis_size() / 2.0
	righting *= gravity * minf(body.mass, displaced)
	var tilt := basis.y.cross(Vector3.UP).normalized() * basis.y.distance_to(Vector3.UP)
	var own_twist := (twist + tilt * righting * delta) * basis

	var spin := state.angular_velocity * basis
	var per_volume := displaced / _hull.volume
	var turning := _hull.drag_area.against_turning(_hull.spread) * spin.abs() * drag * per_volume
	# Lift that acts above the centre of mass is a spring, as the righting is.
	var spring := (righting + maxf(displaced * gravity * arm.y, 0.0)) * delta * delta
	var resistance := turning * delta + immersion.rocking.abs() * stiffness + Vector3.ONE * spring
	var squares := _hull.spread * _hull.spread / 3.0
	var gyration := Vector3.ONE * squares.dot(Vector3.ONE) - squares
	var rider_arm := _rider_point - state.transform * state.center_of_mass_local
	var riding := rider_arm.cross(Vector3.UP) * basis
	var extra := gyration * (0.5 * added_mass * displaced) + riding * riding * _rider_mass
	var change := Vector3.ZERO
	for axis in 3:
		var give := basis[axis].dot(state.inverse_inertia_tensor * basis[axis])
		var net := own_twist[axis] - resistance[axis] * spin[axis]
		change[axis] = net * give / (1.0 + give * (extra[axis] + resistance[axis]))
	state.angular_velocity += basis * change
