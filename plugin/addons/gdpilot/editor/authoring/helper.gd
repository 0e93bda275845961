@tool
extends RefCounted
## Base of the scripts that do part of an authoring tool's work. They fail the call through its handler.

const Code := preload("../../generated/codes.gd")
const Slots := preload("../../core/values/slots.gd")
const Suggest := preload("../../core/suggest.gd")
const _Toolset := preload("../toolset.gd")

var _tools: _Toolset


func _init(tools: _Toolset) -> void:
	_tools = tools


## Converts a caller's value. After a failure it returns the type's zero value, so that the caller can check once.
static func typed(tools: _Toolset, raw: Variant, type: int, name: String) -> Variant:
	var value: Variant = tools._decode(raw, Slots.of_type(type, name))
	return type_convert(value, type)


## Whether a caller's text is a node's path, and not a literal such as "(1, 2)".
static func is_path(raw: Variant) -> bool:
	return raw is String and not raw.contains(",")


## The global position that a caller gave as a point or as a node's path. Null if the call has failed.
static func position_of(tools: _Toolset, raw: Variant, name: String) -> Variant:
	if is_path(raw):
		var node: Node = tools._find_node(raw)
		if node != null and "global_position" not in node:
			tools.fail(Code.WRONG_TYPE, "%s is a %s, which has no position." % [raw, node.get_class()])
		return node.global_position if not tools.failed() else null
	var parts: int = raw.size() if raw is Array or raw is Dictionary else str(raw).count(",") + 1
	return tools._decode(raw, Slots.of_type(TYPE_VECTOR3 if parts == 3 else TYPE_VECTOR2, name))


func _typed(raw: Variant, type: int, name: String) -> Variant:
	return typed(_tools, raw, type, name)


func _resource(raw: Variant, type: String, name: String) -> Resource:
	return _tools._decode(raw, Slots.of_type(TYPE_OBJECT, name, type))


func _refuse(code: String, message: String, hint: String = "") -> Variant:
	_tools.fail(code, message, hint)
	return null
