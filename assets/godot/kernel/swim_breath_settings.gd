@tool
class_name SwimBreathSettings
extends RefCounted
## The values of the tuning that the rules read, in metres.
# It is generated from kernel/moves/breath.rs in swimlab's source.

var enabled := false
var seconds := 0.0
var refill_seconds := 0.0
var when_empty := "respawn"
