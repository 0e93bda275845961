@tool
extends "res://addons/gdpilot/generated/game/runtime_themes.gd"

## For each kind of item: the group of its override properties, its Variant type, and its class.
const KINDS: Dictionary[String, Array] = {
	"color": ["colors", TYPE_COLOR, ""],
	"constant": ["constants", TYPE_INT, ""],
	"font": ["fonts", TYPE_OBJECT, "Font"],
	"font_size": ["font_sizes", TYPE_INT, ""],
	"stylebox": ["styles", TYPE_OBJECT, "StyleBox"],
	"icon": ["icons", TYPE_OBJECT, "Texture2D"],
}


func get_runtime_theme_item(node: Control, item_type: String, item_name: String, theme_type: String) -> Dictionary:
	var has_item: bool = node.call("has_theme_" + item_type, item_name, theme_type)
	var value: Variant = node.call("get_theme_" + item_type, item_name, theme_type) if has_item else null
	return {
		"node_path": _path_of(node),
		"item_type": item_type,
		"item_name": item_name,
		"has_override": _is_overridden(node, item_type, item_name),
		"has_item": has_item,
		"value": _describe(value),
	}


func set_runtime_theme_override(node: Control, item_type: String, item_name: String, value: Variant, theme_type: String) -> Dictionary:
	_require_item(node, item_type, item_name, theme_type)
	var wanted: Variant = _decode(value, Slots.of_type(KINDS[item_type][1], item_name, KINDS[item_type][2]))
	if wanted == null:
		return fail(Code.INVALID_VALUE, "An override cannot be null.", "Call clear_runtime_theme_override to remove it.")
	if item_type == "font_size" and wanted <= 0:
		return fail(Code.VALUE_REFUSED, "The engine ignores a font size of %d: it must be 1 or more." % wanted)
	if failed():
		return {}
	node.call("add_theme_%s_override" % item_type, item_name, wanted)
	# Overrides apply only to the node's own theme type.
	return get_runtime_theme_item(node, item_type, item_name, "")


func clear_runtime_theme_override(node: Control, item_type: String, item_name: String, theme_type: String) -> Dictionary:
	_require_item(node, item_type, item_name, theme_type)
	if failed():
		return {}
	node.call("remove_theme_%s_override" % item_type, item_name)
	return get_runtime_theme_item(node, item_type, item_name, theme_type)


func _is_overridden(node: Control, item_type: String, item_name: String) -> bool:
	return node.call("has_theme_%s_override" % item_type, item_name)


## The engine takes an override of any name, and a mistyped one does nothing.
func _require_item(node: Control, item_type: String, item_name: String, theme_type: String) -> void:
	var prefix: String = "theme_override_%s/" % KINDS[item_type][0]
	var known: PackedStringArray = []
	for property: String in Slots.names(node):
		if property.begins_with(prefix):
			known.append(property.trim_prefix(prefix))
	# A theme with a default font claims to have a font, and a size, of every name.
	var in_theme: bool = not item_type.begins_with("font") and node.call("has_theme_" + item_type, item_name, theme_type)
	if not (known.has(item_name) or in_theme or _is_overridden(node, item_type, item_name)):
		_fail_unknown(node.name, "theme " + item_type, item_name, known)


## A font or texture with no file would bring all its data.
func _describe(value: Variant) -> Variant:
	if value is Font and value.is_built_in():
		return {"type": value.get_class(), "font_name": value.get_font_name()}
	if value is Texture2D and value.is_built_in():
		return {"type": value.get_class(), "size": _encode(value.get_size())}
	return _encode(value)
