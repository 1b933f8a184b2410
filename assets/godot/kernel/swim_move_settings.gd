@tool
class_name SwimMoveSettings
extends RefCounted
## The values of the tuning that the rules read, in metres.
# It is generated from kernel/moves/mod.rs in swimlab's source.

var dash := SwimDashSettings.new()
var stamina := SwimStaminaSettings.new()
var breath := SwimBreathSettings.new()
