@tool
extends RefCounted
## One session's tab in the Debugger panel. It alone sees the game's replies, and knows which thread is stopped.

## The game sent something. The editor handles it afterwards.
signal received(message: String, data: Array)

const SHORTCUTS: Dictionary[String, String] = {
	"step": "debugger/step_into",
	"next": "debugger/step_over",
	"out": "debugger/step_out",
	"continue": "debugger/continue",
}

var _node: Node


func _init(session: EditorDebuggerSession) -> void:
	var marker: Control = Control.new()
	session.add_session_tab(marker)
	_node = marker
	while _node != null and not _node.is_class("ScriptEditorDebugger"):
		_node = _node.get_parent()
	session.remove_session_tab(marker)
	marker.free()
	if exists():
		_node.connect("debug_data", _on_debug_data)


func exists() -> bool:
	return _node != null and _node.has_signal("debug_data")


## Presses a step button or Continue. A plain message would miss a stopped worker thread, and leave the sound muted.
func press(command: String) -> bool:
	var shortcut: Shortcut = EditorInterface.get_editor_settings().get_shortcut(SHORTCUTS[command])
	for button: Button in _node.find_children("*", "Button", true, false):
		if button.shortcut == shortcut:
			button.pressed.emit()
			return true
	return false


## Ends this session's game and no other.
func end_game() -> void:
	_node.emit_signal("stop_requested")


func skips_breakpoints() -> bool:
	return _shows_icon("DebugSkipBreakpointsOn")


func ignores_errors() -> bool:
	return _shows_icon("NotificationDisabled")


func _shows_icon(icon_name: String) -> bool:
	var icon: Texture2D = EditorInterface.get_editor_theme().get_icon(icon_name, "EditorIcons")
	return _node.find_children("*", "Button", true, false).any(func(button: Button) -> bool: return button.icon == icon)


func _on_debug_data(message: String, data: Array) -> void:
	received.emit(message, data)
