@tool
class_name SwimWalkSettings
extends RefCounted
## The values of the tuning that the rules read, in metres.
# It is generated from kernel/settings.rs in swimlab's source.

var turn_rate := 0.0
var crouch_height := 0.0
