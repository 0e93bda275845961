@tool
extends RefCounted
## GDScript refuses a file that mixes tabs and spaces, so new code is indented like the file that it joins.

const USUAL_WIDTH: int = 4

static var _literals: RegEx = RegEx.create_from_string(
	r"#[^\n]*|" + r'(?s)"""(?:[^\\"]++|\\.|"(?!""))*+"""|"(?:[^\\"\n]++|\\.)*+"|'
	+ r"'''(?:[^\\']++|\\.|'(?!''))*+'''|'(?:[^\\'\n]++|\\.)*+'"
)
static var _indents: RegEx = RegEx.create_from_string(r"(?m)^(?:\t+| +)(?=\S)")
static var _first_block: RegEx = RegEx.create_from_string(r"(?m)^\w[^\n]*:[ \t]*\n(?:[ \t]*\n)*(\t| +)")


## One level of a script's indentation, or "" if it has no block.
static func unit_of(code: String) -> String:
	var block: RegExMatch = _first_block.search(_without_literals(code))
	return block.get_string(1) if block != null else ""


## Indents a whole script with another unit.
static func convert(code: String, unit: String) -> String:
	return _reindent(code, unit_of(code), unit)


## Indents a few lines with a script's unit. Spaces among spaces are left alone, as their width cannot be told.
static func convert_fragment(code: String, unit: String) -> String:
	if unit != "\t":
		return _reindent(code, "\t", unit)
	var width: int = USUAL_WIDTH
	for indent: RegExMatch in _indents.search_all(_without_literals(code)):
		if indent.get_string().begins_with("\t"):
			return code
		if indent.get_string().length() % USUAL_WIDTH != 0:
			width = 2
	return _reindent(code, " ".repeat(width), unit)


## Whether a position lies inside a string, where white space is content.
static func is_in_string(code: String, position: int) -> bool:
	for literal: RegExMatch in _literals.search_all(code):
		if literal.get_start() < position and position < literal.get_end():
			return not literal.get_string().begins_with("#")
	return false


static func _reindent(code: String, from: String, to: String) -> String:
	if from == "" or to == "" or from == to:
		return code
	var parts: PackedStringArray = []
	var done: int = 0
	for indent: RegExMatch in _indents.search_all(_without_literals(code, "#")):
		parts.append(code.substr(done, indent.get_start() - done))
		parts.append(indent.get_string().replace(from, to))
		done = indent.get_end()
	parts.append(code.substr(done))
	return "".join(parts)


## Blots out strings and comments, and keeps every position.
static func _without_literals(code: String, comment_filler: String = " ") -> String:
	var parts: PackedStringArray = []
	var done: int = 0
	for literal: RegExMatch in _literals.search_all(code):
		parts.append(code.substr(done, literal.get_start() - done))
		parts.append((comment_filler if literal.get_string().begins_with("#") else "_").repeat(literal.get_string().length()))
		done = literal.get_end()
	parts.append(code.substr(done))
	return "".join(parts)
