@tool
extends Node
## Puts the gdpilot dock in the editor, and passes the backend's news to its sections.

const _Activity := preload("../dock/activity.gd")
const _Connection := preload("../dock/connection.gd")
const _Endpoint := preload("../../core/endpoint.gd")
const _Permissions := preload("../dock/permissions.gd")
const Setup := preload("../dock/setup.gd")

var _endpoint: _Endpoint
var _dock: EditorDock = EditorDock.new()
var _connection: _Connection
var _permissions: _Permissions = _Permissions.new()
var _activity: _Activity = _Activity.new()


func _init(endpoint: _Endpoint) -> void:
	_endpoint = endpoint
	_connection = _Connection.new(endpoint.link)
	endpoint.event_received.connect(_on_event)
	endpoint.link.unlinked.connect(_permissions.lock)
	_permissions.chosen.connect(func(policy: Dictionary) -> void: endpoint.send_event("set_policy", policy))

	var column: VBoxContainer = VBoxContainer.new()
	column.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	column.size_flags_vertical = Control.SIZE_EXPAND_FILL
	for section: Control in [_connection, HSeparator.new(), _permissions, _activity, Setup.new()]:
		column.add_child(section)
	var scroll: ScrollContainer = ScrollContainer.new()
	scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	scroll.add_child(column)
	_dock.name = "gdpilot"
	_dock.title = "gdpilot"
	_dock.icon_name = &"RemoteTransform2D"
	_dock.default_slot = EditorDock.DOCK_SLOT_RIGHT_BL
	_dock.add_child(scroll)


func _enter_tree() -> void:
	_endpoint.plugin.add_dock(_dock)


func _exit_tree() -> void:
	_endpoint.plugin.remove_dock(_dock)
	_dock.queue_free()


func _on_event(event: String, data: Variant) -> void:
	match event:
		"policy":
			_permissions.show_policy(data)
		"clients":
			_connection.show_clients(data)
		"call_finished":
			_activity.add_calls(data)
