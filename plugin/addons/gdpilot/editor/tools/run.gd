@tool
extends "res://addons/gdpilot/generated/editor/run.gd"


func start_playing(scene_path: String) -> Dictionary:
	if scene_path != "":
		EditorInterface.play_custom_scene(scene_path)
	elif ProjectSettings.get_setting("application/run/main_scene") != "":
		EditorInterface.play_main_scene()
	else:
		return fail(Code.INVALID_ARGUMENT, "The project has no main scene.", "Give a scene_path.")
	return {}


func stop_playing() -> Dictionary:
	EditorInterface.stop_playing_scene()
	return {}
