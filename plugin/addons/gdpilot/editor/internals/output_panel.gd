@tool
extends RefCounted
## The Output panel.

const EditorTree := preload("editor_tree.gd")


## Presses its Clear button, which is known by its shortcut because labels are translated.
static func clear() -> bool:
	var panel: Node = EditorTree.find_by_class("EditorLog")
	if panel == null:
		return false
	for button: Button in panel.find_children("*", "Button", true, false):
		if button.shortcut == EditorInterface.get_editor_settings().get_shortcut("editor/clear_output"):
			button.pressed.emit()
			return true
	return false
