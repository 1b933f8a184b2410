@tool
class_name SwimDashSettings
extends RefCounted
## The values of the tuning that the rules read, in metres.
# It is generated from kernel/moves/dash.rs in swimlab's source.

var enabled := false
var speed := 0.0
var duration := 0.0
var cooldown := 0.0
var cost := 0.0
var chain_window := 0.0
var chain_bonus := 0.0
var chain_limit := 0
