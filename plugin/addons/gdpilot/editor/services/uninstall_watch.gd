@tool
extends Timer
## Switches the plugin off once `gdpilot uninstall` has removed it from under an open editor,
## which would otherwise write it back into project.godot with its next save.

const PLUGIN_FILE: String = "res://addons/gdpilot/plugin.cfg"


func _init(_endpoint: Node) -> void:
	autostart = true
	timeout.connect(_check)


func _check() -> void:
	if not FileAccess.file_exists(PLUGIN_FILE):
		stop()
		# Deferred, since it frees this node.
		EditorInterface.set_plugin_enabled.call_deferred(PLUGIN_FILE, false)
