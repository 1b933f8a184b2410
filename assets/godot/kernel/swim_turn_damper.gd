@tool
class_name SwimTurnDamper
extends RefCounted
## Slows the collider's turn while that keeps reversing.
# It is generated from kernel/turn_damper.rs in swimlab's source.

## This many reversals are forgotten each second, so a shake that is faster than 3 Hz dies away.
const RECOVERY_RATE := 6.0
## No more reversals than this are counted, so that the turn recovers within a second.
const MAX_REVERSALS := 5.0

## The way that the head end of the collider last turned.
var last_turn := Vector3.ZERO
## How many times the turn has lately reversed. Each after the first slows it by a factor of e.
var reversals := 0.0


## Returns the share of its full speed at which [code]axis[/code] may turn toward
## [code]wanted[/code].
func update(axis: Vector3, wanted: Vector3, dt: float) -> float:
	var turn := wanted - axis * axis.dot(wanted)
	reversals = maxf(reversals - RECOVERY_RATE * dt, 0.0)
	if turn.length_squared() > 1e-8:
		if turn.dot(last_turn) < 0.0:
			reversals = minf(reversals + 1.0, MAX_REVERSALS)
		last_turn = turn
	return minf(exp(1.0 - reversals), 1.0)
