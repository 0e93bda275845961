@tool
extends "res://addons/gdpilot/generated/game/run.gd"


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
