@tool
class_name SwimBreachSettings
extends RefCounted
## The values of the tuning that the rules read, in metres.
# It is generated from kernel/moves/breach.rs in swimlab's source.

var speed := 0.0
var scale := 0.0
