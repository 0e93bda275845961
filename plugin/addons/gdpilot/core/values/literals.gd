@tool
extends RefCounted
## Reads values that arrive as text: JSON, Godot's own literals, and loose forms such as "(5, 6)" and "{x:5,y:6}".

const NOT_FINITE: Dictionary[String, float] = {"nan": NAN, "inf": INF, "+inf": INF, "-inf": -INF, "infinity": INF, "-infinity": -INF}


## Returns a bool, number, array or dictionary, or the text itself if it is none of these.
## Godot's str_to_var is not used, because it builds objects and loads files.
static func parse(text: String) -> Variant:
	var trimmed: String = text.strip_edges()
	var lower: String = trimmed.to_lower()
	if lower in ["true", "false"]:
		return lower == "true"
	if NOT_FINITE.has(lower):
		return NOT_FINITE[lower]
	if trimmed.is_valid_int():
		var digits: String = trimmed.lstrip("+-").lstrip("0")
		var limit: String = "9223372036854775808" if trimmed.begins_with("-") else "9223372036854775807"
		if digits.length() < limit.length() or (digits.length() == limit.length() and digits <= limit):
			return trimmed.to_int()
	if trimmed.is_valid_float():
		return trimmed.to_float()
	var json: JSON = JSON.new()
	for attempt: String in [trimmed, _loosened(trimmed), "[%s]" % _loosened(trimmed)]:
		if json.parse(attempt) == OK and (json.data is Array or json.data is Dictionary):
			return json.data
	return text


## The type that a literal such as Vector2(5, 6) names, or TYPE_NIL.
static func named_type(text: String) -> int:
	return type_by_name(text.strip_edges().get_slice("(", 0)) if text.contains("(") else TYPE_NIL


static func type_by_name(name: String) -> int:
	for type: int in TYPE_MAX:
		if type_string(type) == name:
			return type
	return TYPE_NIL


static func _loosened(text: String) -> String:
	var bracketed: String = RegEx.create_from_string(r"\w*\(").sub(text, "[", true).replace(")", "]")
	return RegEx.create_from_string(r"([{,]\s*)([A-Za-z_]\w*)\s*:").sub(bracketed, '$1"$2":', true)
