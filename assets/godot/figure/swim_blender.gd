class_name SwimBlender
extends AnimationTree
## Blends a model's animations by the weights and the phases of a [SwimGaits].

## The seconds of each role's clip.
var lengths := PackedFloat32Array()

var _seeks: Array[StringName] = []
var _amounts: Array[StringName] = []


## [param player] is the model's, or null if it has none. [param clips] has one for each role.
func _init(player: AnimationPlayer, clips: Array[SwimClip]) -> void:
	callback_mode_process = ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	lengths.resize(clips.size())
	lengths.fill(1.0)
	if player == null or player.get_animation_list().is_empty():
		return
	var tree := AnimationNodeBlendTree.new()
	var so_far := ""
	for index in clips.size():
		var role: String = SwimGaits.Role.keys()[index].to_lower()
		var clip := AnimationNodeAnimation.new()
		clip.animation = _find(player, clips[index].animation)
		lengths[index] = maxf(player.get_animation(clip.animation).length, 0.001)
		tree.add_node(role, clip)
		tree.add_node(role + "_phase", AnimationNodeTimeSeek.new())
		tree.connect_node(role + "_phase", 0, role)
		_seeks.append("parameters/%s_phase/seek_request" % role)
		_amounts.append("parameters/%s_blend/blend_amount" % role)
		if index > 0:
			tree.add_node(role + "_blend", AnimationNodeBlend2.new())
			tree.connect_node(role + "_blend", 0, so_far)
			tree.connect_node(role + "_blend", 1, role + "_phase")
		so_far = role + ("_blend" if index > 0 else "_phase")
	tree.connect_node(&"output", 0, so_far)
	tree_root = tree
	player.add_child(self)
	anim_player = ^".."


func play(gaits: SwimGaits) -> void:
	var total := 0.0
	for index in _seeks.size():
		var weight := gaits.weights[index] if gaits.weights[index] > 0.002 else 0.0
		total += weight
		set(_seeks[index], gaits.phases[index] * lengths[index])
		if index > 0:
			set(_amounts[index], weight / total if total > 0.0 else 1.0)
	if not _seeks.is_empty():
		advance(0.0)


## Godot's importer drops "loop" and "cycle" from a name, and changes some punctuation.
func _find(player: AnimationPlayer, wanted: String) -> String:
	if player.has_animation(wanted):
		return wanted
	var changed := RegEx.create_from_string("(?i)loop|cycle|[\\W_]")
	for known in player.get_animation_list():
		if changed.sub(known, "", true) == changed.sub(wanted, "", true):
			return known
	return player.get_animation_list()[0]
