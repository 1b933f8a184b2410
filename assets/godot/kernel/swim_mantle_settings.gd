@tool
class_name SwimMantleSettings
extends RefCounted
## The values of the tuning that the rules read, in metres.
# It is generated from kernel/moves/mantle.rs in swimlab's source.

var height := 0.0
var time := 0.0
