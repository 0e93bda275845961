@tool
extends RefCounted
## The parts of the editor that hold a copy of the project's settings.

const EditorTree := preload("editor_tree.gd")


## Makes the autoloads known to the script compiler. EditorPlugin.add_autoload_singleton would also rewrite project.godot.
static func refresh_autoloads() -> bool:
	var autoloads: Node = EditorTree.find_by_class("EditorAutoloadSettings")
	if autoloads != null:
		autoloads.call("update_autoload")
	return autoloads != null


## Has the editor read project.godot again, so that it does not ask about the newer file when it next gets the focus.
static func mark_file_as_read() -> bool:
	for connection: Dictionary in EditorTree.find_by_class("EditorNode").get_incoming_connections():
		if str(connection.callable).ends_with("_reload_project_settings"):
			connection.callable.call()
			return true
	return false
