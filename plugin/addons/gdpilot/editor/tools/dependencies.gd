@tool
extends "res://addons/gdpilot/generated/editor/dependencies.gd"


func describe_binary_resources(files: PackedStringArray) -> Dictionary:
	var resources: Dictionary[String, Dictionary] = {}
	for file: String in files:
		var id: int = ResourceLoader.get_resource_uid(file)
		resources[file] = {
			"uid": ResourceUID.id_to_text(id) if id != ResourceUID.INVALID_ID else "",
			"dependencies": ResourceLoader.get_dependencies(file),
		}
	return {"resources": resources}
