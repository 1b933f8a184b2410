@tool
class_name SwimDuckDiveSettings
extends RefCounted
## The values of the tuning that the rules read, in metres.
# It is generated from kernel/moves/duck_dive.rs in swimlab's source.

var speed := 0.0
