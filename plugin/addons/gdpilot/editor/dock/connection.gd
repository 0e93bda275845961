@tool
extends VBoxContainer
## Shows whether the editor is linked to the backend, and who is attached.

const _Link := preload("../../core/link.gd")
const Program := preload("program.gd")

## A refusal has no signal, so the state is also read at this interval.
const REFRESH_SECONDS: float = 2.0

var _link: _Link
var _state: Label = Label.new()
var _detail: Label = Label.new()
var _start: Button = Button.new()
var _clients: PackedStringArray = []


func _init(link: _Link) -> void:
	_link = link
	link.linked.connect(_refresh)
	link.unlinked.connect(show_clients.bind([]))
	_state.name = "State"
	_state.theme_type_variation = &"HeaderSmall"
	_detail.name = "Detail"
	_detail.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_start.text = "Start Backend"
	_start.tooltip_text = "An MCP client starts it by itself. Start it here to change the switches below before that."
	_start.pressed.connect(func() -> void: OS.create_process(Program.path(), ["serve"]))
	var timer: Timer = Timer.new()
	timer.autostart = true
	timer.wait_time = REFRESH_SECONDS
	timer.timeout.connect(_refresh)
	for child: Node in [_state, _detail, _start, timer]:
		add_child(child)


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		_refresh()


func show_clients(clients: Array) -> void:
	_clients = clients.map(func(client: Dictionary) -> String: return client.name + (" (read-only)" if client.read_only else ""))
	_refresh()


func _refresh() -> void:
	_start.visible = not _link.is_linked() and _link.refusal == ""
	if _link.is_linked():
		_show("Connected", &"success_color", "Attached: " + ", ".join(_clients) if not _clients.is_empty() else "No client is attached.")
	elif _link.refusal != "":
		_show("Refused", &"error_color", _link.refusal)
	else:
		_show("Not connected", &"warning_color", "Waiting for an MCP client to start the backend.")


func _show(state: String, color_name: StringName, detail: String) -> void:
	_state.text = "● " + state
	_detail.text = detail
	var color: Color = EditorInterface.get_editor_theme().get_color(color_name, &"Editor")
	if _state.get_theme_color(&"font_color") != color: # an override redraws the editor, even an idle one
		_state.add_theme_color_override(&"font_color", color)
