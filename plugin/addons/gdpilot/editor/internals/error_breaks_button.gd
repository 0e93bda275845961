@tool
extends RefCounted
## The debugger's "Ignore Error Breaks" button, whose state shows only in its icon.


## The button of a debug session, or null.
static func find(session_id: int) -> Button:
	var debuggers: Array[Node] = EditorInterface.get_base_control().find_children("*", "ScriptEditorDebugger", true, false)
	if session_id < debuggers.size():
		for button: Button in debuggers[session_id].find_children("*", "Button", true, false):
			if button.tooltip_text == "Ignore Error Breaks":
				return button
	return null


## Whether the user has switched error breaks off.
static func is_ignoring(session_id: int) -> bool:
	var button: Button = find(session_id)
	return button != null and button.icon == button.get_theme_icon("NotificationDisabled", "EditorIcons")
