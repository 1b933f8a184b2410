@tool
class_name SwimCameraTravel
extends RefCounted
## What the camera needs to fly to its place without a jump. Each point is measured from the
## character's feet.
# It is generated from kernel/camera/memory.rs in swimlab's source.

## Where the camera was.
var position := Vector3.ZERO
## Where it would have been with nothing in its way.
var orbit := Vector3.ZERO
## A point that it can see, on its way back to the character.
var waypoint := Vector3.ZERO
## The pitch that the player had given the view.
var pitch := 0.0
## How far the view was tilted from that, to keep the character in the picture.
var tilt := 0.0
## How long something has been between it and its place.
var lost_time := 0.0
