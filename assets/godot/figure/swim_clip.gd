class_name SwimClip
extends Resource
## The animation that a [SwimFigure] plays for one role, and how the model holds itself in it.
##
## Lengths are in the model's own units. The defaults suit a person who stands 1.8 m tall.

@export_enum("idle", "walk", "run", "fall", "tread", "swim", "dive", "dash", "mantle", "climb")
var role := "idle"
## Its name in the model's [AnimationPlayer], or in the glTF file.
@export var animation := ""
## The middle of the body, without the root motion.
@export var middle := Vector3(0.0, 0.9, 0.0)
## The root motion from its start to its end, which is taken out.
@export var travel := Vector3.ZERO
## The height of the ground under the model.
@export var floor_height := 0.0
## The body's angle from upright.
@export_range(0.0, 90.0, 0.1, "radians_as_degrees") var lean := 0.0
## From the middle of the body to that of the head, or 0 if it has none.
@export var to_head := 0.75
