@tool
extends "res://addons/gdpilot/generated/editor/editor.gd"


func get_editor_state() -> Dictionary:
	var root: Node = _scene_root()
	var selected: Array = EditorInterface.get_selection().get_selected_nodes().map(_path_of)
	return {
		"active_scene": root.name if root != null else &"",
		"scene_path": root.scene_file_path if root != null else "",
		"selected_nodes": selected,
		"selected_count": selected.size(),
		"editor_mode": "playing" if EditorInterface.is_playing_scene() else "editor",
		"headless": Endpoint.is_headless(),
	}
