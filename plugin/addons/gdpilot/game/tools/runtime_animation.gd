@tool
extends "res://addons/gdpilot/generated/game/runtime_animation.gd"


func list_runtime_animations(node: AnimationMixer) -> Dictionary:
	var names: PackedStringArray = node.get_animation_list()
	return {"node_path": _path_of(node), "animations": names, "count": names.size()}


func play_runtime_animation(
	node: AnimationPlayer, animation_name: String, custom_blend: float, custom_speed: float, from_end: bool
) -> Dictionary:
	if not node.has_animation(animation_name):
		var hint: String = "Call list_runtime_animations to see them."
		return _fail_unknown(node.name, "animation", animation_name, node.get_animation_list(), hint)
	if not node.active:
		return fail(Code.NOT_ALLOWED, "%s is not active, so it would play nothing." % node.name, "Set its property active first.")
	node.play(animation_name, custom_blend, custom_speed, from_end)
	return get_runtime_animation_state(node)


func stop_runtime_animation(node: AnimationPlayer, keep_state: bool) -> Dictionary:
	var position: float = get_runtime_animation_state(node).current_position
	node.stop(keep_state)
	return {
		"node_path": _path_of(node),
		"current_animation": node.current_animation,
		"is_playing": node.is_playing(),
		"current_position": position,
	}


func get_runtime_animation_state(node: AnimationPlayer) -> Dictionary:
	return {
		"node_path": _path_of(node),
		"current_animation": node.current_animation,
		"is_playing": node.is_playing(),
		"current_position": node.current_animation_position if node.is_animation_active() else 0.0,
		"current_length": node.current_animation_length if node.is_animation_active() else 0.0,
		"speed_scale": node.speed_scale,
		"playing_speed": node.get_playing_speed(),
	}


func get_runtime_animation_tree_state(node: AnimationTree, state_machine: String) -> Dictionary:
	var playback: AnimationNodeStateMachinePlayback = _playback(node, state_machine, state_machine != "")
	return _activity(node).merged({
		"anim_player": str(node.anim_player),
		"has_playback": playback != null,
		"current_node": playback.get_current_node() if playback != null else &"",
		"states": _states(node, state_machine) if playback != null else [],
	})


func set_runtime_animation_tree_active(node: AnimationTree, active: bool) -> Dictionary:
	node.active = active
	return _activity(node)


func travel_runtime_animation_tree(node: AnimationTree, state_name: String, state_machine: String) -> Dictionary:
	var playback: AnimationNodeStateMachinePlayback = _playback(node, state_machine, true)
	if failed():
		return {}
	if not _states(node, state_machine).has(state_name):
		return _fail_unknown(node.name, "state", state_name, _states(node, state_machine))
	if not node.active:
		return fail(Code.NOT_ALLOWED, "%s is not active." % node.name, "Call set_runtime_animation_tree_active first.")
	playback.travel(state_name)
	# The request is only read when the tree is next processed.
	node.advance(0.0)
	return {"node_path": _path_of(node), "current_node": playback.get_current_node(), "travel_path": playback.get_travel_path()}


func _activity(tree: AnimationTree) -> Dictionary:
	return {"node_path": _path_of(tree), "active": tree.active, "tree_root_type": tree.tree_root.get_class() if tree.tree_root else ""}


func _playback(tree: AnimationTree, state_machine: String, needed: bool) -> AnimationNodeStateMachinePlayback:
	var playback: Variant = tree.get("parameters".path_join(state_machine).path_join("playback"))
	if playback == null and needed:
		var nested: PackedStringArray = []
		for property: String in Slots.names(tree):
			if property.match("parameters/*/playback"):
				nested.append(property.trim_prefix("parameters/").trim_suffix("/playback"))
		var message: String = "%s has no state machine at %s." % [tree.name, state_machine if state_machine != "" else "its root"]
		fail(Code.NOT_FOUND, message + Suggest.sentence(state_machine, nested), "Name one of its state machines as state_machine.")
	return playback


func _states(tree: AnimationTree, state_machine: String) -> Array:
	var machine: AnimationNode = tree.tree_root
	for step: String in state_machine.split("/", false):
		machine = machine.get_node(step)
	return Array(machine.get_node_list()).map(func(state: StringName) -> String: return state)
