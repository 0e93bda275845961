@tool
@abstract
extends "../core/toolset.gd"
## Base of the handlers that run in the editor.

const Edit := preload("edit.gd")

## Collects an undoable tool's changes. Null for other tools.
var edit: Edit


func _scene_root() -> Node:
	return EditorInterface.get_edited_scene_root()


func _find_node(path: String) -> Node:
	if _scene_root() == null:
		fail(Code.NODE_NOT_FOUND, "There is no node at %s, because no scene is open." % path, "Call open_scene first.")
		return null
	var node: Node = Nodes.find(_scene_root(), path)
	if node == null:
		fail(Code.NODE_NOT_FOUND, Nodes.describe_missing(_scene_root(), path))
	return node


func _path_of(node: Node) -> String:
	var in_scene: bool = _scene_root() != null and (node == _scene_root() or _scene_root().is_ancestor_of(node))
	return Nodes.path_in(_scene_root(), node) if in_scene else str(node)


func _note_change(object: Object, property: NodePath, old: Variant, new: Variant) -> void:
	if edit != null:
		edit.record(object.set_indexed.bind(property, new), object.set_indexed.bind(property, old))


## Makes a node, adds it to the scene as part of the edit and sets its properties. Returns null if the call has failed.
func _add_node(parent: Node, type: String, name: String, properties: Dictionary = {}) -> Node:
	if name != name.validate_node_name() or name.strip_edges() == "":
		fail(Code.INVALID_ARGUMENT, '"%s" cannot name a node: a name is not blank and has none of . : @ / " %%' % name)
	elif parent.has_node(name):
		fail(Code.ALREADY_EXISTS, "%s already has a child named %s." % [_path_of(parent), name])
	var node: Node = _instantiate(type, "Node") if not failed() else null
	if node == null:
		return null
	node.name = name
	edit.add_node(parent, node)
	return node if _assign_all(node, properties) else null
