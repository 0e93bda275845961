@tool
extends RefCounted
## Changes single settings in the text of project.godot, and leaves every other character where it is.

const STRING: String = r'"(?:[^"\\]++|\\[\s\S])*+"'

static var _token: RegEx = RegEx.create_from_string(STRING + r'|;[^\n]*|[\[\](){}=\n]|[^\s";\[\](){}=]+')
static var _line_break: RegEx = RegEx.create_from_string(STRING + r"(*SKIP)(*FAIL)|\n")


## The settings that the engine reads from a text, by full name. Null if it cannot read the text.
static func values(text: String) -> Variant:
	var config: ConfigFile = ConfigFile.new()
	if config.parse(text) != OK:
		return null
	var found: Dictionary = {}
	for section: String in config.get_sections():
		for key: String in config.get_section_keys(section):
			found[section + "/" + key] = config.get_value(section, key)
	return found


## Returns the text with a setting, named section/key, at a new value. Null removes it.
static func with_setting(text: String, setting: String, value: Variant) -> String:
	var section: String = setting.get_slice("/", 0)
	var key: String = setting.substr(section.length() + 1)
	var newline: String = "\r\n" if text.contains("\r\n") else "\n"
	var line: String = _line_break.sub(_assignment(key, value), newline, true) if value != null else ""
	var in_section: Array[_Entry] = _entries(text).filter(func(entry: _Entry) -> bool: return entry.section == section)
	var named: Array[_Entry] = in_section.filter(func(entry: _Entry) -> bool: return entry.key == key)
	if value == null:
		named.reverse()
		for entry: _Entry in named:
			text = text.erase(entry.start, entry.line_end - entry.start)
		return text
	if not named.is_empty():
		# Of two lines with one key, the last counts.
		return text.left(named[-1].start) + line + text.substr(named[-1].end)
	var at: int = text.length() if in_section.is_empty() else in_section[-1].line_end
	var lead: String = "" if at == 0 or text[at - 1] == "\n" else newline
	if in_section.is_empty():
		lead += newline + "[" + section + "]" + newline + newline
	return text.insert(at, lead + line + newline)


static func _assignment(key: String, value: Variant) -> String:
	var config: ConfigFile = ConfigFile.new()
	config.set_value("", key, value)
	return config.encode_to_text().trim_suffix("\n")


static func _entries(text: String) -> Array[_Entry]:
	var entries: Array[_Entry] = []
	var section: String = ""
	var entry: _Entry = null
	var depth: int = 0
	for token: RegExMatch in _token.search_all(text + "\n"):
		var word: String = token.get_string()
		if word == "\n" and depth == 0 and entry != null and text[entry.end - 1] != "=":
			entry.line_end = mini(token.get_end(), text.length())
			if text[entry.start] == "[":
				section = text.substr(entry.start + 1, entry.end - entry.start - 2).strip_edges()
			entry.section = section
			entries.append(entry)
			entry = null
		elif word != "\n" and not word.begins_with(";"):
			if entry == null:
				entry = _Entry.new()
				entry.start = token.get_start()
				entry.key = str_to_var(word) if word.begins_with('"') else word.trim_prefix("[")
			entry.end = token.get_end()
			depth += int(word in ["[", "(", "{"]) - int(word in ["]", ")", "}"])
	return entries


## An assignment, or a section's heading, which has no key.
class _Entry:
	var section: String
	var key: String
	var start: int
	var end: int
	## Past any comment and the line break.
	var line_end: int
