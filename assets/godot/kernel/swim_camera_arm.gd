@tool
class_name SwimCameraArm
extends RefCounted
## The values that the camera eases toward where it should be.
# It is generated from kernel/camera/memory.rs in swimlab's source.

## The offset from the character's feet to the point that lags behind them.
var trail := Vector3.ZERO
## The height above the feet of the point that it looks through.
var height := 0.0
## The part of its distance that walls leave it.
var room := 1.0
## The part of its height over a diver that a roof leaves it.
var headroom := 1.0
## How far it has passed to its values under water.
var diving := 0.0
## How far it has crossed to the underside of the surface.
var under_surface := 0.0
## How much of Speed Field Of View is added.
var haste := 0.0
