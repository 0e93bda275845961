@tool
extends RefCounted
## The Scene menu.

const EditorTree := preload("editor_tree.gd")


## Picks Undo or Redo in the Scene menu. Calling UndoRedo directly would leave the editor's manager out of step.
static func press_history_item(input_action: String) -> bool:
	var title_bar: Node = EditorTree.find_by_class("EditorTitleBar")
	if title_bar == null:
		return false
	for menu: PopupMenu in title_bar.find_children("*", "PopupMenu", true, false):
		for i: int in menu.item_count:
			# Labels are translated, so the item is known by its shortcut.
			if menu.get_item_shortcut(i) == EditorInterface.get_editor_settings().get_shortcut(input_action):
				menu.id_pressed.emit(menu.get_item_id(i))
				return true
	return false
