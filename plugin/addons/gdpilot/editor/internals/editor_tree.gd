@tool
extends RefCounted
## Finds editor nodes that Godot does not expose. Every use of such a node lives in this folder. Each returns
## null or false where a version lacks the node, and its caller fails with UNSUPPORTED.


static func find_by_class(type: String) -> Node:
	var found: Array[Node] = EditorInterface.get_base_control().get_tree().root.find_children("*", type, true, false)
	return found[0] if not found.is_empty() else null
