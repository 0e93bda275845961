@tool
extends RefCounted
## The breakpoints that tools have set. Godot's sessions forget theirs when a game ends.

## Of a class's members, only a variable runs code.
static var _declaration: RegEx = RegEx.create_from_string(r"^(?:const|\s*(?:extends|class_name|class|signal|enum|@tool|@icon))\b|^\s*else:\s*(?:#|$)")

var _places: Array[Dictionary] = []


## Whether the engine can stop on a line. It stops only where a statement begins.
static func may_stop_on(line: String) -> bool:
	var code: String = line.strip_edges()
	var declares_function: bool = code.trim_prefix("static ").begins_with("func ") and code.get_slice("#", 0).strip_edges().ends_with(":")
	return code != "" and not code.begins_with("#") and not declares_function and _declaration.search(line) == null


func put(path: String, line: int, enabled: bool) -> void:
	var place: Dictionary = {"path": path, "line": line}
	_places.erase(place)
	if enabled:
		_places.append(place)


func clear() -> void:
	_places.clear()


func all() -> Array[Dictionary]:
	return _places.duplicate()


## On the command line they are in place before the first script runs. Commas divide that list.
func for_command_line() -> PackedStringArray:
	var listed: PackedStringArray = []
	for place: Dictionary in _places:
		if not "," in place.path:
			listed.append("%s:%d" % [place.path, place.line])
	return listed
