@tool
extends "res://addons/gdpilot/generated/game/run.gd"

const MAX_LOAD_ERRORS: int = 5


func get_runtime_info() -> Dictionary:
	var scene: Node = _tree().current_scene
	return {
		"fps": Engine.get_frames_per_second(),
		"physics_frames": Engine.get_physics_frames(),
		"process_frames": Engine.get_process_frames(),
		"debugger_active": EngineDebugger.is_active(),
		"current_scene": scene.scene_file_path if scene != null else "",
		"node_count": Nodes.flatten(_tree().root).size(),
	}


## The engine plays a scene whose script or texture is missing, without that part.
func get_load_errors() -> Dictionary:
	var errors: Array[String] = []
	for entry: Dictionary in _endpoint.log_tap.since(0):
		if entry.type == "Error" and entry.has("file") and "Parse Error" in entry.message and errors.size() < MAX_LOAD_ERRORS:
			errors.append(_Endpoint._LogTap.describe(entry) if entry.in_script else entry.message)
	return {"errors": errors}
