@tool
extends RefCounted
## Reads values that arrive as text: JSON, Godot's own literals, and loose forms such as "(5, 6)" and "{x:5,y:6}".
## Godot's JSON would turn integers into floats, and its str_to_var builds objects and loads files.

const NOT_FINITE: Dictionary[String, float] = {
	"nan": NAN, "inf": INF, "+inf": INF, "-inf": -INF, "inf_neg": -INF, "infinity": INF, "-infinity": -INF,
}
const CLOSERS: Dictionary[String, String] = {"(": ")", "[": "]", "{": "}"}
const MAX_DEPTH: int = 64

## Quoted text, a path, a word or number, or any other character.
static var _token: RegEx = RegEx.create_from_string(r"""[&^]?"(?:[^"\\]++|\\.)*+"|'[^']*'|\w+://[^,)\]}]+|[^\s"'()\[\]{},:]+|\S""")
static var _types: Dictionary[String, int] = {}

var _tokens: PackedStringArray = []
var _next: int = 0
var _broken: bool = false


## Returns a bool, number, array or dictionary, or the text itself if it is none of these.
## A literal such as Vector2(5, 6) becomes {"type": "Vector2", "value": [5, 6]}.
static func parse(text: String) -> Variant:
	var trimmed: String = text.strip_edges()
	if not trimmed.contains(",") and not CLOSERS.has(trimmed.left(1)) and not trimmed.ends_with(")"):
		var scalar: Variant = _scalar(trimmed)
		return text if scalar is String or scalar == null else scalar
	var reader: RefCounted = new()
	for found: RegExMatch in _token.search_all(trimmed):
		reader._tokens.append(found.get_string())
	var values: Array = reader._items("", 0)
	if reader._broken or (values.size() == 1 and values[0] is not Array and values[0] is not Dictionary):
		return text
	return values[0] if values.size() == 1 else values


## Whether text is unmistakably more than text: a list, a dictionary or a literal that names its type.
static func is_structured(text: String) -> bool:
	var opens: bool = text.begins_with("[") or text.begins_with("{") or type_by_name(text.get_slice("(", 0)) != TYPE_NIL
	return opens and parse(text) is not String


## The type that a form such as {"type": "Vector2", "value": [5, 6]} names, or TYPE_NIL.
static func tagged_type(form: Variant) -> int:
	if form is Dictionary and form.size() == 2 and form.get("type") is String and form.has("value"):
		return type_by_name(form.type)
	return TYPE_NIL


static func type_by_name(name: String) -> int:
	if _types.is_empty():
		for type: int in TYPE_MAX:
			_types[type_string(type)] = type
	return _types.get(name, TYPE_NIL)


static func _scalar(word: String) -> Variant:
	var lower: String = word.to_lower()
	if lower in ["true", "false"]:
		return lower == "true"
	if NOT_FINITE.has(lower):
		return NOT_FINITE[lower]
	if word.is_valid_int():
		var digits: String = word.lstrip("+-").lstrip("0")
		var limit: String = "9223372036854775808" if word.begins_with("-") else "9223372036854775807"
		if digits.length() < limit.length() or (digits.length() == limit.length() and digits <= limit):
			return word.to_int()
	if word.is_valid_float():
		return word.to_float()
	if lower == "null":
		return null
	return word


## Reads values up to a closing bracket. Between braces they are [key, value] pairs.
func _items(closer: String, depth: int) -> Array:
	var items: Array = []
	while not _broken and not _take(closer):
		var item: Variant = _value(depth)
		if closer == "}":
			_broken = _broken or not _take(":")
			item = [item if item is String else str(item), _value(depth)]
		items.append(item)
		if not _take(",") and _peek() != closer:
			_broken = true
	return items


func _value(depth: int) -> Variant:
	var token: String = _peek()
	_next += 1
	if depth > MAX_DEPTH or token in ["", ",", ":", ")", "]", "}", '"', "'"]:
		_broken = true
		return null
	if CLOSERS.has(token):
		var items: Array = _items(CLOSERS[token], depth + 1)
		if token != "{":
			return items
		var members: Dictionary = {}
		for pair: Array in items:
			members[pair[0]] = pair[1]
		return members
	if token.ends_with('"') or token.begins_with("'"):
		return _quoted(token)
	if not _take("("):
		return _scalar(token)
	_broken = _broken or type_by_name(token) == TYPE_NIL
	var arguments: Array = _items(")", depth + 1)
	return {"type": token, "value": arguments[0] if arguments.size() == 1 and _is_whole(token, arguments[0]) else arguments}


func _quoted(token: String) -> Variant:
	if token.begins_with("'"):
		return token.substr(1, token.length() - 2)
	var json: JSON = JSON.new()
	_broken = _broken or json.parse(token.lstrip("&^")) != OK
	if token.begins_with('"'):
		return json.data
	return {"type": "StringName" if token.begins_with("&") else "NodePath", "value": json.data}


## Whether a literal's only argument is its whole value, as in Color("red"), or its one element.
static func _is_whole(type_name: String, argument: Variant) -> bool:
	return argument is Array or not type_name.ends_with("Array")


func _peek() -> String:
	return _tokens[_next] if _next < _tokens.size() else ""


func _take(token: String) -> bool:
	if _peek() != token:
		return false
	_next += 1
	return true
