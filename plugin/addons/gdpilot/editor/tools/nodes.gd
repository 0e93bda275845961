@tool
extends "res://addons/gdpilot/generated/editor/nodes.gd"


func create_node(parent: Node, node_type: String, node_name: String, on_name_conflict: String, properties: Dictionary) -> Dictionary:
	var name: String = node_name
	var suffix: int = 0
	while on_name_conflict != "error" and parent.has_node(name):
		suffix += 1
		name = "%s_%d" % [node_name, suffix]
	var node: Node = _add_node(parent, node_type, name, properties)
	if failed():
		return {}
	return {"node_path": _path_of(node), "node_type": node.get_class()}


func delete_node(node: Node) -> Dictionary:
	if node == _scene_root():
		return fail(Code.NOT_ALLOWED, "The scene's root cannot be deleted.", "Call create_scene for a scene with another root.")
	edit.remove_node(node)
	return {"deleted_node": node.name}
