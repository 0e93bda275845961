@tool
extends Node
## Switches a game's error breaks off, and back, when the game asks. See game/services/error_breaks.gd.

const _EditorEndpoint := preload("../endpoint.gd")
const ErrorBreaksButton := preload("../internals/error_breaks_button.gd")

const CHANNEL: String = "gdpilot_breaks"

var _plugin: EditorPlugin
var _listener: _Listener = _Listener.new()


func _init(endpoint: _EditorEndpoint) -> void:
	_plugin = endpoint.plugin


func _enter_tree() -> void:
	_plugin.add_debugger_plugin(_listener)


func _exit_tree() -> void:
	_plugin.remove_debugger_plugin(_listener)


class _Listener:
	extends EditorDebuggerPlugin

	func _has_capture(capture: String) -> bool:
		return capture == CHANNEL

	func _capture(_message: String, data: Array, session_id: int) -> bool:
		var session: EditorDebuggerSession = get_session(session_id)
		session.send_message("set_ignore_error_breaks", [data[0] or ErrorBreaksButton.is_ignoring(session_id)])
		session.send_message(CHANNEL + ":done")
		return true
