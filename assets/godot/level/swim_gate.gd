@tool
class_name SwimGate
extends Node3D
## A ring of a [SwimCourse], which the middle of a character must enter. It is not solid.

signal passed(character: SwimCharacter)

enum Look { LATER, NEXT, PASSED }

const COLORS: Array[Color] = [
	Color(0.92, 0.92, 0.94), Color(1.0, 0.85, 0.2), Color(0.3, 0.67, 0.45)
]
## The radius of the ring's tube, as a share of the ring's own.
const THICKNESSES: Array[float] = [0.04, 0.07, 0.025]

## Gates are passed from the lowest number to the highest, and ties go by name.
@export var order := 0
## Whole extents. The ring spans X and Y.
@export var size := Vector3(3.0, 3.0, 0.5):
	set(value):
		size = value
		_shape_ring()

var look := Look.LATER:
	set(value):
		if value != look:
			look = value
			_shape_ring()

var _ring := MeshInstance3D.new()


func _init() -> void:
	_ring.mesh = TorusMesh.new()
	_ring.material_override = StandardMaterial3D.new()
	_ring.material_override.emission_enabled = true
	add_child(_ring, false, INTERNAL_MODE_BACK)
	_shape_ring()


## The share of the way between two points at which it enters the ring, or -1.
func entry(from: Vector3, to: Vector3) -> float:
	# In these units the ring is a cylinder of radius 1, from -1 to 1 along Z.
	var start := to_local(from) * 2.0 / size
	var end := to_local(to) * 2.0 / size
	if absf(start.z) <= 1.0 and Vector2(start.x, start.y).length() <= 1.0:
		return 0.0
	var hit := Geometry3D.segment_intersects_cylinder(start, end, 2.0, 1.0)
	return -1.0 if hit.is_empty() else start.distance_to(hit[0]) / start.distance_to(end)


func _shape_ring() -> void:
	_ring.mesh.inner_radius = 1.0 - THICKNESSES[look]
	_ring.mesh.outer_radius = 1.0 + THICKNESSES[look]
	var extents := Vector3(size.x, size.y, minf(size.x, size.y)) / 2.0
	_ring.basis = Basis(Vector3.RIGHT, PI / 2.0).scaled(extents)
	_ring.material_override.albedo_color = COLORS[look]
	_ring.material_override.emission = COLORS[look] * (0.6 if look == Look.NEXT else 0.0)
