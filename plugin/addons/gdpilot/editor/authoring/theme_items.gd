@tool
extends "helper.gd"
## Writes and reads a theme's items. A theme takes any name, so names are checked against the engine's own theme.

## Each kind's data type, and the type and class of its values.
const KINDS: Dictionary[String, Array] = {
	"colors": [Theme.DATA_TYPE_COLOR, TYPE_COLOR, ""],
	"constants": [Theme.DATA_TYPE_CONSTANT, TYPE_INT, ""],
	"fonts": [Theme.DATA_TYPE_FONT, TYPE_OBJECT, "Font"],
	"font_sizes": [Theme.DATA_TYPE_FONT_SIZE, TYPE_INT, ""],
	"icons": [Theme.DATA_TYPE_ICON, TYPE_OBJECT, "Texture2D"],
	"styles": [Theme.DATA_TYPE_STYLEBOX, TYPE_OBJECT, "StyleBox"],
}
const SIDES: PackedStringArray = ["left", "top", "right", "bottom"]
const ALL_FOUR: Dictionary[String, PackedStringArray] = {
	"corner_radius": ["top_left", "top_right", "bottom_right", "bottom_left"],
	"border_width": SIDES,
	"content_margin": SIDES,
	"expand_margin": SIDES,
}

var _theme: Theme


func _init(tools: _Toolset, theme: Theme) -> void:
	super(tools)
	_theme = theme


func write(types: Dictionary) -> void:
	for type: String in types:
		if not type.is_valid_ascii_identifier() or (types[type].has("base_type") and ClassDB.class_exists(type)):
			_refuse(Code.INVALID_ARGUMENT, '"%s" cannot name a variation: it is one word, and no engine class.' % type)
		elif not types[type].get("base_type", type).is_valid_ascii_identifier():
			_refuse(Code.INVALID_ARGUMENT, 'The base_type "%s" is no name of a type.' % types[type].base_type)
		elif types[type].has("base_type"):
			_theme.set_type_variation(type, types[type].base_type)
	for type: String in types:
		var lineage: PackedStringArray = _lineage(type)
		for kind: String in KINDS:
			for name: String in types[type].get(kind, {}):
				if not _tools.failed():
					_write_item(lineage, kind, name, types[type][kind][name])


func read() -> Dictionary:
	var types: Dictionary = {}
	var names: PackedStringArray = _theme.get_type_list()
	names.sort()
	for type: String in names:
		var items: Dictionary = {}
		if _theme.get_type_variation_base(type) != "":
			items.base_type = _theme.get_type_variation_base(type)
		for kind: String in KINDS:
			for name: String in _theme.get_theme_item_list(KINDS[kind][0], type):
				items.get_or_add(kind, {})[name] = _tools._encode(_theme.get("%s/%s/%s" % [type, kind, name]))
		if not items.is_empty():
			types[type] = items
	return types


## A type and those that it takes items from.
func _lineage(type: String) -> PackedStringArray:
	var found: PackedStringArray = []
	var next: String = type
	while next != "" and next not in found:
		found.append(next)
		var base: String = _theme.get_type_variation_base(next)
		if base == "":
			base = ClassDB.get_parent_class(next) if ClassDB.class_exists(next) else ThemeDB.get_default_theme().get_type_variation_base(next)
		next = base
	if "Control" not in found and "Window" not in found and not _is_custom(found[-1]):
		var nearest: String = Suggest.sentence(found[-1], ThemeDB.get_default_theme().get_type_list())
		_refuse(Code.NOT_FOUND, "%s is no control type.%s" % [type, nearest], "Correct it, or give base_type to make a variation.")
	return found


## A script's class, or a type that the theme already has, may have items of any name.
func _is_custom(type: String) -> bool:
	if ClassDB.class_exists(type):
		return false
	var is_script: bool = ProjectSettings.get_global_class_list().any(func(entry: Dictionary) -> bool: return entry["class"] == type)
	return is_script or (type in _theme.get_type_list() and _theme.get_type_variation_base(type) == "")


func _write_item(lineage: PackedStringArray, kind: String, name: String, raw: Variant) -> void:
	var type: String = lineage[0]
	var data_type: Theme.DataType = KINDS[kind][0]
	var present: PackedStringArray = _theme.get_theme_item_list(data_type, type)
	var known: PackedStringArray = present.duplicate()
	for ancestor: String in lineage:
		known.append_array(ThemeDB.get_default_theme().get_theme_item_list(data_type, ancestor))
	if name not in known and not (_is_custom(lineage[-1]) and name.is_valid_ascii_identifier()):
		_refuse(Code.NOT_FOUND, "%s has no %s among its %s.%s" % [type, name, kind, Suggest.sentence(name, known)])
	elif raw == null and name in present:
		_theme.clear_theme_item(data_type, name, type)
	elif raw != null:
		var form: Variant = _style_form(raw) if kind == "styles" and raw is Dictionary else raw
		var value: Variant = _tools._decode(form, Slots.of_type(KINDS[kind][1], "%s/%s" % [type, name], KINDS[kind][2]))
		if not _tools.failed():
			_theme.set_theme_item(data_type, name, type, value)


func _style_form(raw: Dictionary) -> Dictionary:
	var form: Dictionary = {"type": "StyleBoxFlat"}
	for key: String in raw:
		for part: String in ALL_FOUR.get(key, PackedStringArray()):
			form[key + "_" + part] = raw[key]
	for key: String in raw:
		if not ALL_FOUR.has(key):
			form[key] = raw[key]
	return form
