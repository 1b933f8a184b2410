class_name SwimGaits
extends RefCounted
## How much a character plays the clip of each role, and how far through each clip it is.

enum Role { IDLE, WALK, RUN, FALL, TREAD, SWIM, DIVE, DASH, MANTLE, CLIMB }

## A change of clip gets about two thirds done in this share of the blend time.
const BLEND_SHARE := 0.65

## For each [enum Role]. The weights add up to 1.
var weights := PackedFloat32Array()
var phases := PackedFloat32Array()
## How much it swims at the surface, from 0 to 1.
var afloat := 0.0

## The smoothed velocity, through the water while it swims.
var _travel := Vector3.ZERO
var _step := 0.0
var _stroke := 0.0


## [param lengths] has the seconds of each role's clip.
func advance(
	character: SwimCharacter, lengths: PackedFloat32Array, blend_time: float, delta: float
) -> void:
	var weight := 1.0 - exp(-delta / maxf(BLEND_SHARE * blend_time, SwimMath.VECTOR_EPSILON))
	if weights.is_empty():
		weight = 1.0
		weights.resize(Role.size())
		phases.resize(Role.size())
	var is_swimming := character.state == SwimCharacter.State.SWIM
	var water := character.reading.middle.velocity if is_swimming else Vector3.ZERO
	_travel = _travel.lerp(character.velocity - water, weight)
	afloat = lerpf(afloat, float(is_swimming and not character.is_diving()), weight)
	var wanted := _wanted(character)
	for role in Role.size():
		weights[role] = lerpf(weights[role], wanted.get(role, 0.0), weight)

	var steps := 0.75 * sqrt(SwimVectors.level(_travel).length())
	steps = 0.8 * _travel.y if character.state == SwimCharacter.State.CLIMB else steps
	_step = fposmod(_step + delta * clampf(steps, -3.0, 3.0), 1.0)
	var lengths_a_second := _travel.length() / character.size()
	_stroke = fposmod(_stroke + delta * (0.5 + 0.13 * minf(lengths_a_second, 16.0)), 1.0)
	if character.rules.swim.stroke_rate > 0.0 and character.memory.swim.effort > 0.0:
		_stroke = character.memory.swim.stroke_phase
	for role: Role in [Role.IDLE, Role.FALL, Role.TREAD]:
		phases[role] = fposmod(phases[role] + delta / lengths[role], 1.0)
	for role: Role in [Role.WALK, Role.RUN, Role.CLIMB]:
		phases[role] = _step
	phases[Role.SWIM] = _stroke if is_swimming else _step
	phases[Role.DIVE] = _stroke
	phases[Role.DASH] = fposmod(2.0 * _stroke, 1.0)
	var mantle := character.memory.moves.mantle
	phases[Role.MANTLE] = minf(mantle.climb.progress, 0.999) if mantle.is_under_way() else 0.999


## The weights of the roles that suit what the character is doing.
func _wanted(character: SwimCharacter) -> Dictionary[Role, float]:
	var moves := character.memory.moves
	var lying := smoothstep(10.0, 65.0, rad_to_deg(character.axis.angle_to(Vector3.UP)))
	if moves.mantle.is_under_way():
		return {Role.MANTLE: 1.0}
	if moves.breach.is_in_flight or moves.dash.is_under_way():
		return {Role.DASH: 1.0}
	match character.state:
		SwimCharacter.State.CLIMB:
			return {Role.CLIMB: 1.0}
		SwimCharacter.State.SWIM:
			var swimming := _swimming(character, lying)
			var stroke := Role.DIVE if character.is_diving() else Role.SWIM
			return {Role.TREAD: 1.0 - swimming, stroke: swimming}
		SwimCharacter.State.WALK:
			var speed := SwimVectors.level(_travel).length()
			var moving := smoothstep(0.0, 0.8, speed) * (1.0 - lying)
			var running := smoothstep(2.0, 3.5, speed) * moving
			var idle := 1.0 - lying - moving
			return {
				Role.IDLE: idle, Role.WALK: moving - running, Role.RUN: running, Role.SWIM: lying
			}
	return {Role.FALL: 1.0 - lying, Role.SWIM: lying}


## How much it swims rather than treads water.
func _swimming(character: SwimCharacter, lying: float) -> float:
	var is_diving := character.is_diving()
	if character.rules.swim.collider == "body":
		# A collider that swims straight up stands as it does at rest.
		return maxf(lying, smoothstep(0.35, 1.25, _travel.y) if is_diving else 0.0)
	if character.mover.stature < 0.8 * character.settings.height:
		return 1.0
	var is_stroking := is_diving and character.memory.swim.effort > 0.0
	return smoothstep(0.35, 1.25, (_travel if is_stroking else SwimVectors.level(_travel)).length())
