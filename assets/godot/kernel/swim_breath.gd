@tool
class_name SwimBreath
extends RefCounted
## The meter that staying under water uses up.
# It is generated from kernel/moves/breath.rs in swimlab's source.

## The event of the last breath running out.
const OUT_OF_BREATH := "out_of_breath"
## In a pocket of air too low to float in, this much breath ends a forced rise.
const GULP := 0.1
## On the float line the rise ends sooner, with breath for this many seconds.
const SIP_SECONDS := 0.3

## The fraction of its breath that is gone.
var used := 0.0
## It is out of breath, and being taken up.
var is_gasping := false


## What is left, from 0 to 1.
func left() -> float:
	return 1.0 - used


func refill() -> void:
	used = 0.0
	is_gasping = false


## Whether the engine must put the character back at the start.
func has_drowned(settings: SwimBreathSettings) -> bool:
	return settings.enabled and left() == 0.0 and settings.when_empty == "respawn"


## Whether the swimmer is being taken up. Crouch or the stick pushed down overrides that, or a
## lintel could shut the diver in.
func forces_rise(tick: SwimTick) -> bool:
	return is_gasping and not tick.held.crouch and tick.rise >= 0.0


## Drains the meter while the eye is under water, and refills it while it is not.
func update(settings: SwimBreathSettings, body: SwimBody, is_afloat: bool, dt: float,
		host: SwimHost) -> void:
	if not settings.enabled:
		refill()
		return
	var is_under := host.is_under_water(body.eye())
	var change := dt / settings.seconds if is_under else -dt / settings.refill_seconds
	var next := used + change
	var is_empty := next > 1.0 - SwimMath.EPSILON
	if is_empty and used < 1.0:
		host.tell(OUT_OF_BREATH)
	used = 1.0 if is_empty else maxf(next, 0.0)
	# A swimmer who is let go with no breath at all would dive and run out again several times a
	# second.
	var has_sipped := is_afloat and left() * settings.seconds >= SIP_SECONDS
	var has_air := not is_under and (has_sipped or body.state != "swim" or next < 1.0 - GULP)
	is_gasping = settings.when_empty == "rise" and (is_empty or is_gasping) and not has_air
