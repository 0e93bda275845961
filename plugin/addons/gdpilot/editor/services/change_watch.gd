@tool
extends Node
## Tells the backend that something has changed, a few times a second at most. It works out which resources have.

const _Endpoint := preload("../endpoint.gd")

const INTERVAL_MSEC: int = 150

var _endpoint: _Endpoint
var _changed: bool = false
var _due_msec: int = 0
var _log_index: int = 0


func _init(endpoint: _Endpoint) -> void:
	_endpoint = endpoint


func _ready() -> void:
	var history: EditorUndoRedoManager = EditorInterface.get_editor_undo_redo()
	for source: Signal in [
		history.history_changed,
		history.version_changed,
		EditorInterface.get_selection().selection_changed,
		EditorInterface.get_resource_filesystem().filesystem_changed,
		ProjectSettings.settings_changed,
		_endpoint.wrote,
	]:
		source.connect(_note)
	var plugin: EditorPlugin = _endpoint.plugin
	for source: Signal in [plugin.scene_changed, plugin.scene_saved, plugin.scene_closed, plugin.resource_saved]:
		source.connect(_note.unbind(1))


func _process(_delta: float) -> void:
	if (_changed or _log_index != _endpoint.log_tap.next_index) and Time.get_ticks_msec() >= _due_msec:
		_changed = false
		_log_index = _endpoint.log_tap.next_index
		_due_msec = Time.get_ticks_msec() + INTERVAL_MSEC
		_endpoint.send_event("changed")


func _note() -> void:
	_changed = true
