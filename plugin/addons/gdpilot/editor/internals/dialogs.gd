@tool
extends RefCounted
## The editor reports a failed save or load only in a modal dialog.


## Runs an action, closes the dialog that it raised and returns what that said, or "" if it raised none.
static func intercept(action: Callable) -> String:
	var base: Control = EditorInterface.get_base_control()
	var before: Window = base.get_last_exclusive_window()
	action.call()
	var dialog: AcceptDialog = base.get_last_exclusive_window() as AcceptDialog
	if dialog == null or dialog == before:
		return ""
	dialog.hide()
	return (dialog.dialog_text if dialog.dialog_text != "" else dialog.title).replace("\n", " ")
