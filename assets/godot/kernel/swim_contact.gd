@tool
class_name SwimContact
extends RefCounted
## A place where the character meets the world. Its normal is zero if there is no such place.
# It is generated from kernel/host.rs in swimlab's source.

var point := Vector3.ZERO
var normal := Vector3.ZERO
