class_name SwimFloatLine
extends SwimPart
## The float line, which stops a rise and carries the body on the waves.

## A surface that moves faster than this is other water.
const FASTEST_WAVE := 20.0

## How far the body is above the line. It is -INF where the surface is too steep to have one.
var above := -INF
## On the line, or held by its spring.
var is_on := false


func find(relative: Vector3) -> void:
	var settings := body.settings.swim
	var height := body.settings.height
	var depth := maxf(settings.float_depth, settings.leave_depth + SwimConstants.FLOAT_MARGIN)
	above = body.global_position.y + depth * height - body.reading.surface
	if body.reading.normal.y < SwimConstants.LEAST_UPWARD_NORMAL:
		above = -INF
	var reach := SwimConstants.LINE_TOLERANCE * body.size()
	if body.swim.is_afloat and settings.bob_frequency > 0.0:
		reach = SwimConstants.SPRING_REACH * height
	elif not body.swim.is_afloat and is_breaching_speed(relative):
		# One that is about to breach must not be caught just short of the line.
		reach = 0.0
	is_on = above > -reach


## How fast this velocity through the water closes on the surface.
func closing(relative: Vector3) -> float:
	return relative.dot(body.reading.normal) / body.reading.normal.y


func is_breaching_speed(relative: Vector3) -> bool:
	var needed := body.settings.swim.breach_speed
	return needed > 0.0 and closing(relative) >= needed - SwimMath.VECTOR_HAIR


## Settles the body's velocity, which was [param before]. Returns how far the line moves it besides.
func hold(before: Vector3, gliding: Vector3, delta: float) -> float:
	var swim := body.swim
	if swim.settings.bob_frequency > 0.0:
		if swim.is_afloat:
			_bob(before, gliding, delta)
		return 0.0
	if above <= -SwimConstants.LINE_REACH * body.size() - body.velocity.length() * delta:
		return 0.0
	var rise := _surface_rise(gliding, delta)
	body.velocity.y = minf(body.velocity.y, rise + maxf(-above, 0.0) / delta)
	var is_dragged_under: bool = (
		-swim.pushed.y > swim.handling("acceleration") * swim.top_speed * delta
	)
	var is_plunging := before.y <= rise - SwimConstants.PLUNGE_SPEED * body.size()
	if not swim.is_afloat or is_plunging or is_dragged_under:
		return 0.0
	body.velocity = Vector3(gliding.x, rise, gliding.z)
	return -above * (minf(SwimConstants.SETTLE_RATE * delta, 1.0) if above > 0.0 else 1.0)


func _bob(before: Vector3, gliding: Vector3, delta: float) -> void:
	var settings := body.settings.swim
	var rise := _surface_rise(gliding, delta)
	var rate := TAU * settings.bob_frequency
	var pulled := before.y - rise + body.swim.pushed.y - rate * rate * above * delta
	var damped := pulled / (1.0 + 2.0 * settings.bob_damping * rate * delta)
	body.velocity = Vector3(gliding.x, rise + damped, gliding.z)


## How fast the surface rises under a swimmer who travels at [param velocity] in this tick.
func _surface_rise(velocity: Vector3, delta: float) -> float:
	var level := SwimMath.level(velocity)
	var reach := (FASTEST_WAVE * maxf(body.size(), 1.0) + 2.0 * level.length()) * delta
	var ahead := body.global_position + level * delta
	ahead.y = body.reading.surface - reach
	var next: SwimSample = body.water_query.call(ahead)
	var change := next.height - body.reading.surface if next != null else INF
	return change / delta if absf(change) < reach else 0.0
