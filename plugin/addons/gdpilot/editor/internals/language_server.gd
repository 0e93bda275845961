@tool
extends RefCounted
## Finds this editor's own GDScript language server. The port in the editor's settings is shared by
## every editor on the machine and held by the first, so it is never tried without proof.

const EditorTree := preload("editor_tree.gd")

const HOST: String = "127.0.0.1"
const PORT_SETTING: String = "network/language_server/remote_port"
const HOST_SETTING: String = "network/language_server/remote_host"

var _server: Node = EditorTree.find_by_class("GDScriptLanguageServer")
var _log: Node = EditorTree.find_by_class("EditorLog")


## The port on which the Output panel says that the server started, or 0. It says so only if it got the port.
func announced_port() -> int:
	if _log == null:
		return 0
	var text: String = _log.find_children("*", "RichTextLabel", true, false).front().get_parsed_text()
	var pattern: RegEx = RegEx.create_from_string(r"(?m)^--- GDScript language server (?:started on port (\d+)|stopped) ---$")
	var notices: Array[RegExMatch] = pattern.search_all(text)
	return notices[-1].get_string(1).to_int() if not notices.is_empty() else 0


## Returns a port that is this editor's, or 0. A server that never got its port is given a free one.
func claim_port() -> int:
	if _server == null or announced_port() != 0:
		return announced_port()
	var usual: int = EditorInterface.get_editor_settings().get_setting(PORT_SETTING)
	var usual_was_taken: bool = _try_listening(usual) == 0
	var spare: int = _try_listening(0)
	_restart_on(spare)
	if _try_listening(spare) != 0:
		# --lsp-port outranks the setting. Whoever passed it names it in the environment.
		return announced_port() if announced_port() != 0 else _launch_port()
	if usual_was_taken and _try_listening(usual) != 0:
		# It did hold the usual port, where the user's code editor expects it.
		_restart_on(usual)
		return usual
	return spare


func host() -> String:
	var bound: String = EditorInterface.get_editor_settings().get_setting(HOST_SETTING)
	return HOST if bound in ["*", "0.0.0.0"] else bound


## Lets the server answer now, and not in the next frame. One that has its own thread ignores this.
func poll() -> void:
	_server.notification(Node.NOTIFICATION_INTERNAL_PROCESS)


func _launch_port() -> int:
	return OS.get_environment("GDPILOT_LSP_PORT").to_int()


## Only the server is told of the change, and the setting is put back before anything can save it.
func _restart_on(port: int) -> void:
	var settings: EditorSettings = EditorInterface.get_editor_settings()
	var usual: int = settings.get_setting(PORT_SETTING)
	settings.set_setting(PORT_SETTING, port)
	settings.mark_setting_changed(PORT_SETTING)
	_server.notification(EditorSettings.NOTIFICATION_EDITOR_SETTINGS_CHANGED)
	settings.set_setting(PORT_SETTING, usual)


## Returns the port if it is free, else 0. Port 0 finds a free one.
func _try_listening(port: int) -> int:
	var listener: TCPServer = TCPServer.new()
	var free_port: int = listener.get_local_port() if listener.listen(port, host()) == OK else 0
	listener.stop()
	return free_port
