@tool
class_name SwimMath
extends RefCounted
## Headings, pitches and easing. Y is up, angles are in degrees, and a heading of 0 is +Z and 90 is
## +X.
# It is generated from kernel/math.rs in swimlab's source.

## Keeps rounding from deciding which tick a time falls in, or which side of a threshold a share is
## on.
const EPSILON := 1e-9
## The same for a value that has been part of a vector. It is larger where vectors have single
## precision.
const VECTOR_EPSILON := 1e-6


## The horizontal direction [code](x, z)[/code] of a heading.
static func heading_vector(heading: float) -> Vector2:
	var sine := sin(deg_to_rad(heading))
	var cosine := cos(deg_to_rad(heading))
	return Vector2(sine, cosine)


static func heading_of(direction: Vector2) -> float:
	return rad_to_deg(atan2(direction.x, direction.y))


## How far [code]direction[/code] points up.
static func pitch_of(direction: Vector3) -> float:
	# Adding zero turns -0 into 0, which reads better in a trace.
	return rad_to_deg(atan2(direction.y, horizontal(direction).length())) + 0.0


## The direction of [code]look[/code], which is a heading and a pitch.
static func look_vector(look: Vector2) -> Vector3:
	var up := sin(deg_to_rad(look.y))
	var along := cos(deg_to_rad(look.y))
	return at_height(heading_vector(look.x) * along, up)


## The level direction to the right of a [code]heading[/code].
static func right_of(heading: float) -> Vector3:
	return at_height(-heading_vector(heading).orthogonal(), 0.0)


## The same angle, from -180 to 180.
static func wrap_degrees(angle: float) -> float:
	if absf(angle) <= 180.0:
		return angle
	return fposmod(angle + 180.0, 360.0) - 180.0


## [code]heading[/code], turned toward the horizontal direction [code]wish[/code] by at most
## [code]max_degrees[/code]. With no wish it stays.
static func turn_toward(heading: float, wish: Vector2, max_degrees: float) -> float:
	if wish.length_squared() <= 1e-12:
		return heading
	var turn := wrap_degrees(heading_of(wish) - heading)
	return wrap_degrees(heading + clampf(turn, -max_degrees, max_degrees))


## The [code](x, z)[/code] of a point or vector.
static func horizontal(vector: Vector3) -> Vector2:
	return Vector2(vector.x, vector.z)


## The point at height [code]y[/code] over [code](x, z)[/code].
static func at_height(place: Vector2, y: float) -> Vector3:
	return Vector3(place.x, y, place.y)


## [code]from[/code], moved toward [code]to[/code] by no more than [code]max_change[/code].
static func approach(from: float, to: float, max_change: float) -> float:
	return clampf(to, from - max_change, from + max_change)


## The share of its way that something with this time [code]lag[/code] covers in
## [code]seconds[/code].
static func eased_share(seconds: float, lag: float) -> float:
	return 1.0 - exp(-seconds / lag) if lag > 0.0 else 1.0


## Rises smoothly from 0 to 1 as [code]share[/code] does, and is flat outside.
static func smoothstep(share: float) -> float:
	var t := clampf(share, 0.0, 1.0)
	return t * t * (3.0 - 2.0 * t)


## The angle between two unit vectors.
static func angle_between(from: Vector3, to: Vector3) -> float:
	return rad_to_deg(atan2((to - from * from.dot(to)).length(), from.dot(to)))


## A horizontal unit vector at right angles to [code]direction[/code].
static func horizontal_side(direction: Vector3) -> Vector3:
	return at_height(-SwimVectors.unit_or(horizontal(direction), Vector2(0.0, 1.0)).orthogonal(),
			0.0)


## The way that the unit vector [code]from[/code] moves as it turns toward [code]to[/code]. Opposite
## vectors turn sideways.
static func side_toward(from: Vector3, to: Vector3) -> Vector3:
	var side := to - from * from.dot(to)
	return side.normalized() if side.length_squared() > 1e-8 else horizontal_side(from)


## [code]vector[/code], turned anticlockwise. The [code]rotation[/code] is the unit axis times the
## angle in degrees.
static func rotate(vector: Vector3, rotation: Vector3) -> Vector3:
	var axis := rotation.normalized()
	var sine := sin(deg_to_rad(rotation.length()))
	var cosine := cos(deg_to_rad(rotation.length()))
	return vector * cosine + axis.cross(vector) * sine + axis * (axis.dot(vector) * (1.0 - cosine))


## The unit vector [code]from[/code], turned toward the unit vector [code]to[/code] by at most
## [code]max_degrees[/code].
static func rotate_toward(from: Vector3, to: Vector3, max_degrees: float) -> Vector3:
	# Vectors that are all but the same have no side to turn toward.
	if angle_between(from, to) <= maxf(max_degrees, 0.01):
		return to
	var sine := sin(deg_to_rad(max_degrees))
	var cosine := cos(deg_to_rad(max_degrees))
	return (from * cosine + side_toward(from, to) * sine).normalized()
