@tool
class_name SwimShakeDamper
extends RefCounted
## Slows a motion of the collider while that keeps reversing.
# It is generated from kernel/shake_damper.rs in swimlab's source.

## This many reversals are forgotten each second, so a shake that is faster than 3 Hz dies away.
const RECOVERY_RATE := 6.0
## No more reversals than this are counted, so that the motion recovers within a second.
const MAX_REVERSALS := 5.0

## The direction in which it last moved.
var direction := Vector3.ZERO
## How many times it has lately reversed. Each after the first slows it by a factor of e.
var reversals := 0.0


## Returns the share of its full speed at which the motion may make the [code]wanted[/code] change.
func update(wanted: Vector3, dt: float) -> float:
	reversals = maxf(reversals - RECOVERY_RATE * dt, 0.0)
	if wanted.length_squared() > 1e-8:
		if wanted.dot(direction) < 0.0:
			reversals = minf(reversals + 1.0, MAX_REVERSALS)
		direction = wanted.normalized()
	return exp(1.0 - reversals) if reversals > 1.0 else 1.0
