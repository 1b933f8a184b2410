@tool
class_name SwimWaterJump
extends RefCounted
## Jumping out of the water.
# It is generated from kernel/moves/water_jump.rs in swimlab's source.

## The event of a water jump's start.
const WATER_JUMPED := "water_jump"
## A jump needs room to lift the collider this many heights, besides what it takes to break the
## surface.
const CLEARANCE := 0.03

## It is on the rise of a water jump or a breach, and cannot swim until that ends.
var is_rising := false
## It has not landed since a water jump or a breach.
var is_airborne := false
## How much longer a Jump pressed too deep still counts.
var buffer_left := 0.0


## Returns whether a jump starts, for a swimmer the top of whose head is at the height
## [code]head[/code].
func begin(settings: SwimWaterJumpSettings, body: SwimBody, head: float, tick: SwimTick,
		host: SwimHost) -> bool:
	var head_depth := (body.water.surface if body.water.has_surface else INF) - head
	var is_shallow := head_depth <= settings.depth * body.height + SwimMath.VECTOR_EPSILON
	if is_shallow and (tick.pressed.jump or buffer_left > 0.0) and not _is_roofed_in(body, host):
		take_off()
		buffer_left = 0.0
		body.velocity.y = settings.speed
		host.tell(WATER_JUMPED)
		return true
	buffer_left = settings.buffer if tick.pressed.jump else maxf(buffer_left - tick.dt, 0.0)
	return false


## Whether a roof keeps the whole collider under water. A jump there would only break off the swim.
static func _is_roofed_in(body: SwimBody, host: SwimHost) -> bool:
	var depth := (
		(body.water.surface if body.water.has_surface else 0.0) - body.center().y
		- body.reach_below(body.axis)
	)
	return (
		depth > 0.0 and not host.has_room_above(minf(depth, body.radius) + CLEARANCE * body.height)
	)


## Ends the rise at its top, or on the ground. The engine calls it before it chooses the state.
func update(body: SwimBody, is_on_ground: bool) -> void:
	if body.velocity.y <= 0.0 or is_on_ground:
		is_rising = false


func take_off() -> void:
	is_rising = true
	is_airborne = true


func land() -> void:
	is_airborne = false


func leave_water() -> void:
	buffer_left = 0.0
