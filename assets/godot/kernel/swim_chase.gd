@tool
class_name SwimChase
extends RefCounted
## Turns the view after a flyer. It leads a turn, and holds its heading through a loop. A view has
## no roll.
# It is generated from kernel/camera/chase.rs in swimlab's source.

## The view catches up with the flyer's heading and pitch with this time constant.
const LAG := 0.25
## It aims at the heading that the flyer will have in this many seconds, but at most this many
## degrees ahead.
const LEAD_SECONDS := 0.35
const MAX_LEAD := 60.0
## It swings at most this many degrees a second faster than the flyer turns, and pitches at most at
## the second rate.
const MAX_SWING_RATE := 150.0
const MAX_PITCH_RATE := 120.0
## It stays this far from the vertical, where a small swing would spin the picture.
const MAX_PITCH := 65.0
## It looks this many degrees below the flyer's path, which shows the flyer's back and not only its
## feet.
const DOWNWARD_TILT := 8.0
## A flyer who is upside down still counts as looping for this many seconds after it has stopped
## pitching.
const LOOP_SECONDS := 0.4


## The view's heading and pitch after a tick in which the player has held the [code]stick[/code]
## this way.
static func follow_flyer(memory: SwimCameraMemory, subject: SwimSubject, stick: Vector2,
		dt: float) -> Vector2:
	memory.loop_time = (
		LOOP_SECONDS if absf(stick.y) > absf(stick.x) else maxf(memory.loop_time - dt, 0.0)
	)
	var eased := SwimMath.eased_share(dt, LAG)
	var look := subject.look
	var lead := clampf(subject.turn_speed * subject.up.y * LEAD_SECONDS, -MAX_LEAD, MAX_LEAD)
	var behind := SwimMath.wrap_degrees(subject.facing - look.x)

	# A steep flyer's heading says little of where it is going, and on the back of a loop it will
	# soon be as it was.
	var level := cos(deg_to_rad(subject.pitch))
	var is_looping := memory.loop_time > 0.0 and subject.up.y < 0.0 and absf(behind) > 90.0
	var weight := 0.0 if is_looping else level * level
	var max_swing := (MAX_SWING_RATE + absf(subject.turn_speed)) * dt
	var swing := clampf((behind + lead) * eased * weight, -max_swing, max_swing)

	var tilt := (clampf(subject.pitch - DOWNWARD_TILT, -MAX_PITCH, MAX_PITCH) - look.y) * eased
	return Vector2(SwimMath.wrap_degrees(look.x + swing),
			look.y + clampf(tilt, -MAX_PITCH_RATE * dt, MAX_PITCH_RATE * dt))
