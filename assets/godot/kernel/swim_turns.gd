@tool
class_name SwimTurns
extends RefCounted
## How many degrees the head goes to the body's right and up in one tick, and how many the body
## rolls to its right.
# It is generated from kernel/swim/flying.rs in swimlab's source.

var right := 0.0
var up := 0.0
var roll := 0.0
