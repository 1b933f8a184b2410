@tool
class_name SwimControls
extends RefCounted
## Says what the stick means: a way to go relative to the view, a turn of a flyer's body, or a way
## to go in the plane.
# It is generated from kernel/controls.rs in swimlab's source.


## Rewrites the [code]tick[/code] for a side-on character or a flyer, so that every state can still
## read it as "forward, along the view". The engine calls it once, after it has filled in the tick.
static func interpret(tick: SwimTick, body: SwimBody, memory: SwimCharacterMemory,
		settings: SwimCharacterSettings, inverts_pitch: bool) -> void:
	var stick := tick.movement
	tick.rise = 0.0
	tick.steer = Vector2.ZERO
	var flies := is_flying(body, memory, settings)
	tick.ignores_view = flies or settings.is_side_on()
	if settings.is_side_on():
		tick.look = Vector2(SwimPlane.nearest_heading(body.facing), 0.0)
		tick.movement = Vector2(0.0, stick.x if tick.look.x > 0.0 else -stick.x)
		tick.rise = stick.y
	elif flies:
		tick.look = Vector2(body.facing, memory.pose.pitch)
		tick.movement = Vector2(0.0, float(tick.held.stroke or memory.moves.dash.is_under_way()))
		tick.steer = Vector2(stick.x, -stick.y) if inverts_pitch else stick
	elif tick.held.stroke and settings.can_fly():
		# Stroke goes on pushing ahead, so that a flyer who is pulling up does not stop dead at the
		# surface or a beach.
		tick.movement.y = 1.0


## Whether the stick turns the body now. It does so through a leap too, or pulling up would steer a
## flyer backward.
static func is_flying(body: SwimBody, memory: SwimCharacterMemory,
		settings: SwimCharacterSettings) -> bool:
	if not settings.can_fly():
		return false
	if body.state == "swim":
		return settings.swim.handling(not body.is_diving()).steering == "fly"
	return memory.moves.water_jump.is_airborne and settings.swim.steering == "fly"
