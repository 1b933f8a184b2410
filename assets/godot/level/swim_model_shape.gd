@tool
class_name SwimModelShape
extends CollisionShape3D
## Takes its shape from the triangles of a model, from both sides. The shape is made each time that
## the scene opens, so it follows the model's file.

@export var model: Node3D

var _model_transform := Transform3D.IDENTITY


func _ready() -> void:
	rebuild()


func _process(_delta: float) -> void:
	if model != null and model.transform != _model_transform:
		rebuild()


func _validate_property(property: Dictionary) -> void:
	# A million triangles do not belong in the scene's file.
	if property.name == "shape":
		property.usage = PROPERTY_USAGE_NONE


func rebuild() -> void:
	if model == null:
		return
	_model_transform = model.transform
	var faces := PackedVector3Array()
	for part: MeshInstance3D in model.find_children("*", "MeshInstance3D", true, false):
		if part.mesh != null and (part.is_visible_in_tree() or not model.is_visible_in_tree()):
			var own := global_transform.affine_inverse() * part.global_transform
			faces.append_array(own * part.mesh.get_faces())
	if faces.is_empty():
		shape = null
		return
	var triangles := ConcavePolygonShape3D.new()
	triangles.backface_collision = true
	triangles.set_faces(faces)
	shape = triangles
