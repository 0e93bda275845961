@tool
extends RefCounted
## Engine classes and scripts with a class_name, treated alike.


## The file that declares a class_name, or "".
static func path_of(type: String) -> String:
	if not ClassDB.class_exists(type):
		for entry: Dictionary in ProjectSettings.get_global_class_list():
			if entry["class"] == type:
				return entry.path
	return ""


## The script that declares a class_name, or null.
static func script_named(type: String) -> Script:
	var path: String = path_of(type)
	return load(path) if path != "" else null


static func exists(type: String) -> bool:
	return ClassDB.class_exists(type) or script_named(type) != null


## Every class that derives from an engine class, and every class_name.
static func names_below(base: String) -> PackedStringArray:
	var names: PackedStringArray = ClassDB.get_inheriters_from_class(base)
	for entry: Dictionary in ProjectSettings.get_global_class_list():
		names.append(entry["class"])
	return names


static func is_a(object: Object, type: String) -> bool:
	if object.is_class(type):
		return true
	var script: Script = object.get_script()
	while script != null and script.get_global_name() != type:
		script = script.get_base_script()
	return script != null


## The class_name of an object's script, or else its engine class.
static func name_of(object: Object) -> String:
	var script: Script = object.get_script()
	return String(script.get_global_name()) if script != null and script.get_global_name() != &"" else object.get_class()
