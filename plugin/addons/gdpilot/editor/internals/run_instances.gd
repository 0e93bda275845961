@tool
extends RefCounted
## The dialog Debug > Customize Run Instances.

const EditorTree := preload("editor_tree.gd")


## Runs an action that presses Play, with the dialog set to a number of instances meanwhile; 0 keeps the user's.
## Returns how many were started, or 0 if a number was asked for and cannot be set.
static func play(count: int, press_play: Callable) -> int:
	var dialog: Node = EditorTree.find_by_class("RunInstancesDialog")
	var spinners: Array = dialog.find_children("*", "SpinBox", true, false) if dialog != null else []
	var boxes: Array = spinners[0].get_parent().find_children("*", "CheckBox", false, false) if not spinners.is_empty() else []
	if boxes.is_empty():
		if count > 1:
			return 0
		press_play.call()
		return 1
	var several: CheckBox = boxes[0]
	var number: SpinBox = spinners[0]
	var was_several: bool = several.button_pressed
	var old_number: float = number.value
	if count > 0:
		several.button_pressed = count > 1
		number.value = count
	var started: int = int(number.value) if several.button_pressed else 1
	press_play.call()
	several.button_pressed = was_several
	number.value = old_number
	return started
