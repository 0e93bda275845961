@tool
extends "res://addons/gdpilot/generated/editor/scenes.gd"

const OPEN_MSEC: int = 2000


func create_scene(scene_path: String, root_node_type: String, root_name: String) -> Dictionary:
	if FileAccess.file_exists(scene_path):
		return fail(Code.ALREADY_EXISTS, "%s already exists." % scene_path, "Call open_scene to edit it, or choose another path.")
	var root: Node = _instantiate(root_node_type, "Node")
	if failed():
		return {}
	root.name = root_name if root_name != "" else scene_path.get_file().get_basename().to_pascal_case()
	var result: Dictionary = {"scene_path": scene_path, "root_node_type": root.get_class(), "root_name": root.name}
	var scene: PackedScene = PackedScene.new()
	scene.pack(root)
	root.free()
	DirAccess.make_dir_recursive_absolute(scene_path.get_base_dir())
	var error: Error = ResourceSaver.save(scene, scene_path)
	if error != OK:
		return fail(Code.IO_ERROR, "%s could not be written: %s." % [scene_path, error_string(error)])
	return result


func open_scene(scene_path: String) -> Dictionary:
	# The editor ignores the request while it is still switching tabs, so it is repeated.
	var try_open: Callable = func() -> bool:
		EditorInterface.open_scene_from_path(scene_path)
		return _scene_root() != null and _scene_root().scene_file_path == scene_path
	if not await _until(try_open, OPEN_MSEC):
		return fail(Code.IO_ERROR, "The editor could not open %s." % scene_path)
	return {"scene_path": scene_path, "root_node_type": _scene_root().get_class()}


func save_scene(file_path: String) -> Dictionary:
	var current_path: String = _scene_root().scene_file_path
	var path: String = file_path if file_path != "" else current_path
	if path == "":
		return fail(Code.INVALID_ARGUMENT, "The scene has never been saved.", "Give it a file_path.")
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	# Without a preview: drawing one runs frames from inside the save.
	EditorInterface.save_scene_as(path, false)
	return {"saved_path": path, "operation": "save" if path == current_path else "save_as"}
