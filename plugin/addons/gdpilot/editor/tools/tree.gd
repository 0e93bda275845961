@tool
extends "res://addons/gdpilot/generated/editor/tree.gd"


func get_scene_tree(max_depth: int) -> Dictionary:
	var root: Node = _scene_root()
	return {"scene_name": root.name, "tree": _describe(root, _path_of(root), max_depth), "total_nodes": Nodes.flatten(root).size()}


func _describe(node: Node, path: String, depth: int) -> Dictionary:
	var entry: Dictionary = {"name": node.name, "type": node.get_class(), "path": path, "child_count": node.get_child_count()}
	if depth != 0 and node.get_child_count() > 0:
		entry["children"] = node.get_children().map(func(child: Node) -> Dictionary: return _describe(child, path + "/" + child.name, depth - 1))
	return entry
