@tool
extends EditorDebuggerPlugin
## Passes on what Godot's debugger tells its plugins.

signal session_created(id: int, session: EditorDebuggerSession)
signal message_captured(session_id: int, message: String, data: Array)
## The user changed a breakpoint in the Debugger panel.
signal breakpoint_changed(path: String, line: int, enabled: bool)
signal breakpoints_cleared

const PROBE_PREFIX: String = "gdpilot"

## Messages with these prefixes are captured; * stands for all.
var prefixes: Array[String] = ["mcp"]


func _setup_session(session_id: int) -> void:
	session_created.emit(session_id, get_session(session_id))


func _has_capture(prefix: String) -> bool:
	return prefix == PROBE_PREFIX or prefix in prefixes or "*" in prefixes


func _capture(message: String, data: Array, session_id: int) -> bool:
	if message.get_slice(":", 0) != PROBE_PREFIX:
		message_captured.emit(session_id, message, data)
	return true


func _breakpoint_set_in_tree(script: Script, line: int, enabled: bool) -> void:
	breakpoint_changed.emit(script.resource_path, line + 1, enabled)


func _breakpoints_cleared_in_tree() -> void:
	breakpoints_cleared.emit()
