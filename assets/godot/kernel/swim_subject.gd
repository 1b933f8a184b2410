@tool
class_name SwimSubject
extends RefCounted
## What the camera needs to know of the character that it follows.
# It is generated from kernel/camera/subject.rs in swimlab's source.

## Where the character is drawn, which may be between two ticks.
var feet := Vector3.ZERO
## How far it has moved since the camera's last step.
var moved := Vector3.ZERO
var velocity := Vector3.ZERO
## The view's heading and pitch.
var look := Vector2.ZERO
## The body's heading and pitch, how fast it turns to its left, and the way that its back points.
var facing := 0.0
var pitch := 0.0
var turn_speed := 0.0
var up := Vector3.ZERO
## The stick turns its body, so the view must follow by itself.
var is_flying := false
## Its height when it stands, and the height and the radius of its capsule now.
var height := 0.0
var stature := 0.0
var radius := 0.0
## From its feet to its eye.
var to_eye := Vector3.ZERO
## From its feet to the centre of the cap that holds the eye.
var to_head_cap := Vector3.ZERO
## From its feet to the point in its capsule that the camera must be able to see.
var to_head := Vector3.ZERO
## How far the capsule reaches above and below that point.
var above_head := 0.0
var below_head := 0.0
var is_airborne := false
var is_diving := false
var is_lying := false
## It lies on dry ground, and will stand up as soon as it has room.
var is_crawling := false
## How far past Max Speed it swims, from 0 at that speed to 1 at twice that speed.
var haste := 0.0
## The height of the surface of the water that it is in.
var surface := 0.0
var has_surface := false


## The character where it is, for a camera that has kept up with it so far.
static func of(body: SwimBody, memory: SwimCharacterMemory, settings: SwimCharacterSettings,
		view: Vector2) -> SwimSubject:
	var is_swimming := body.state == "swim" or memory.moves.breach.is_in_flight
	var speed := body.velocity.distance_to(body.water.velocity) if is_swimming else 0.0
	var max_speed := settings.swim.max_speed * settings.speed_scale
	# This is the head of a standing body and the middle of a lying one, so a turn does not swing
	# the camera.
	var watched := body.center() + body.half_axis() * body.axis.y
	var half_height := absf(body.half_axis().y) + body.radius
	var new_subject := SwimSubject.new()
	new_subject.feet = body.feet
	new_subject.moved = Vector3.ZERO
	new_subject.velocity = body.velocity
	new_subject.look = view
	new_subject.facing = body.facing
	new_subject.pitch = memory.pose.pitch
	new_subject.turn_speed = memory.pose.turn_speed
	new_subject.up = memory.pose.up(body.facing)
	new_subject.is_flying = SwimControls.is_flying(body, memory, settings)
	new_subject.height = body.height
	new_subject.stature = body.stature
	new_subject.radius = body.radius
	new_subject.to_eye = body.eye() - body.feet
	new_subject.to_head_cap = body.center() + body.half_axis() - body.feet
	new_subject.to_head = watched - body.feet
	new_subject.above_head = body.center().y + half_height - watched.y
	new_subject.below_head = watched.y - body.center().y + half_height
	new_subject.is_airborne = body.state == "fall"
	new_subject.is_diving = body.is_diving()
	new_subject.is_lying = memory.pose.lying or body.axis != Vector3.UP
	new_subject.is_crawling = body.state == "walk" and body.axis.y < 0.9
	new_subject.haste = clampf(speed / max_speed - 1.0, 0.0, 1.0) if max_speed > 0.0 else 0.0
	new_subject.surface = body.water.surface
	new_subject.has_surface = body.water.has_surface
	return new_subject


## The point in its capsule that the camera must be able to see.
func head() -> Vector3:
	return feet + to_head
