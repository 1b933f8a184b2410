class_name SwimAfloat
extends SwimPart
## Swimming: the rules plan the tick, and this moves the capsule as the plan says.

## The last tick's plan.
var plan := SwimPlan.new()


func step(delta: float) -> void:
	if _climb_out(delta):
		return
	var mover := character.mover
	var body := character.body()
	plan = SwimSwimming.plan_tick(
		body, character.memory, character.rules, character.tick, character.host
	)
	character.take_motion(body)
	var mode := (
		SwimMover.CollisionMode.FREE if plan.dives or plan.leaps else SwimMover.CollisionMode.SWIM
	)
	mover.travel(plan.displacement, SwimMover.CollisionMode.LAND if plan.grips_ground else mode)
	var wish := SwimMath.at_height(plan.horizontal_wish, 0.0)
	var climbs := mover.is_on_ground and SwimVectors.along(mover.ground_normal, wish).y > 0.0
	if climbs and mover.is_in_cleft and plan.settling <= 0.0:
		# The gully is a beach to this swimmer. Its sides are no walls, and settling would slide it.
		if mover.wall.normal.y > SwimMath.VECTOR_EPSILON:
			mover.wall.normal = Vector3.ZERO
	elif absf(plan.settling) > SwimMath.VECTOR_EPSILON:
		mover.travel(Vector3.UP * plan.settling, SwimMover.CollisionMode.LAND)
	SwimSwimming.after_move(
		plan, character.body(), mover.wall, character.memory, character.rules, character.host
	)
	mover.is_on_ground = false
	if not plan.leaps:
		mover.find_ground(SwimMover.CollisionMode.FREE)


## Returns whether a mantle took the tick.
func _climb_out(delta: float) -> bool:
	var mantle := character.memory.moves.mantle
	var body := character.body()
	var turn_rate := character.settings.walk.turn_rate
	var has_moved := mantle.advance(
		character.rules.swim.mantle, body, Vector3.ZERO, turn_rate, delta, character.host
	)
	character.take_motion(body)
	if has_moved:
		character.global_position = body.feet
		character.mover.is_on_ground = false
		if not mantle.is_under_way():
			character.mover.find_ground(SwimMover.CollisionMode.FREE)
	return has_moved
