@tool
class_name SwimSensorSettings
extends RefCounted
## The values of the tuning that the rules read, in metres.
# It is generated from kernel/settings.rs in swimlab's source.

var activation_distance := 0.0
var enter_fluid_height := 0.0
var leave_fluid_height := 0.0
