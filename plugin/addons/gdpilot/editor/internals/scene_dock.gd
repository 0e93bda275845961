@tool
extends RefCounted
## The Scene dock.

const EditorTree := preload("editor_tree.gd")


## The list of nodes, or null. It lays out every row again after each change to the scene's structure.
static func node_list() -> Tree:
	var dock: Node = EditorTree.find_by_class("SceneTreeDock")
	for editor: Node in dock.find_children("*", "SceneTreeEditor", true, false) if dock != null else []:
		if editor.get_window() == dock.get_window(): # its dialogs have such lists too
			return editor.find_children("*", "Tree", false, false).pop_front()
	return null
