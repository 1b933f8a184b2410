@tool
class_name SwimButtons
extends RefCounted
## Which buttons are down.
# It is generated from kernel/input.rs in swimlab's source.

## Jumps, and swims up.
var jump := false
## Crouches, and swims down.
var crouch := false
## Moves faster.
var sprint := false
## Dashes, in the water.
var dash := false
## Swims ahead, with flying steering.
var stroke := false
## A spare button for scripts.
var action := false


## Takes on the buttons that are held [code]now[/code], and returns those of them that have just
## gone down.
func update(now: SwimButtons) -> SwimButtons:
	var pressed := SwimButtons.new()
	pressed.jump = now.jump and not jump
	pressed.crouch = now.crouch and not crouch
	pressed.sprint = now.sprint and not sprint
	pressed.dash = now.dash and not dash
	pressed.stroke = now.stroke and not stroke
	pressed.action = now.action and not action
	jump = now.jump
	crouch = now.crouch
	sprint = now.sprint
	dash = now.dash
	stroke = now.stroke
	action = now.action
	return pressed
