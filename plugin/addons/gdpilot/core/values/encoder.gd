@tool
extends RefCounted
## Gives any Variant a JSON form that the decoder turns back into the same value.
##
## Where the slot declares a type the form is plain: {"x": 1, "y": 2}. Where it declares none and JSON alone
## would lose the type, the form names it: {"type": "Vector2", "value": {"x": 1, "y": 2}}.

const Compounds := preload("compounds.gd")
const Slots := preload("slots.gd")

## Larger integers are written as text, because JavaScript clients would round them.
const MAX_EXACT_INT: int = (1 << 53) - 1
const MAX_DEPTH: int = 32

var _path_of: Callable
## The containers and resources being encoded, to stop at a cycle.
var _open: Array = []


func _init(path_of: Callable) -> void:
	_path_of = path_of


## An empty slot asks for the plain form throughout.
func encode(value: Variant, slot: Dictionary) -> Variant:
	var exact: bool = not slot.is_empty()
	var plain: Variant = _plain(value, exact)
	if exact and slot.type == TYPE_NIL and _needs_tag(value, plain):
		return {"type": type_string(typeof(value)), "value": plain}
	return plain


func properties(object: Object, only_changed: bool) -> Dictionary:
	var found: Dictionary = {}
	for slot: Dictionary in Slots.visible(object):
		var value: Variant = object.get(slot.name)
		if not only_changed or (slot.usage & PROPERTY_USAGE_STORAGE and not Compounds.same(value, Slots.default_of(object, slot.name))):
			found[slot.name] = encode(value, slot)
	return found


func _needs_tag(value: Variant, plain: Variant) -> bool:
	match typeof(value):
		TYPE_NIL, TYPE_BOOL, TYPE_STRING, TYPE_ARRAY:
			return false
		TYPE_INT:
			return plain is String
		TYPE_FLOAT:
			return not is_finite(value) or value == floorf(value)
		TYPE_DICTIONARY:
			return plain is Array or plain.has("type")
	return plain != null


func _plain(value: Variant, exact: bool) -> Variant:
	var type: int = typeof(value)
	match type:
		TYPE_NIL, TYPE_BOOL, TYPE_FLOAT, TYPE_STRING:
			return value
		TYPE_INT:
			if value > MAX_EXACT_INT or value < -MAX_EXACT_INT:
				return str(value)
			return value
		TYPE_OBJECT, TYPE_ARRAY, TYPE_DICTIONARY:
			return _nested(value, exact)
	if Compounds.PACKED_ELEMENTS.has(type):
		return Array(value).map(_plain.bind(exact))
	if not Compounds.PARTS.has(type):
		return str(value)
	var named: Dictionary = {}
	var parts: Array = Compounds.split(value)
	for i: int in parts.size():
		named[Compounds.PARTS[type][1][i]] = _plain(parts[i], exact)
	return named


func _nested(value: Variant, exact: bool) -> Variant:
	if _open.size() >= MAX_DEPTH or _open.any(func(outer: Variant) -> bool: return is_same(outer, value)):
		return "<cycle>"
	_open.push_back(value)
	var form: Variant
	match typeof(value):
		TYPE_ARRAY:
			form = value.map(encode.bind(Slots.of_type(value.get_typed_builtin()) if exact else {}))
		TYPE_DICTIONARY:
			form = _dictionary(value, exact)
		_:
			form = _object(value) if is_instance_valid(value) else null
	_open.pop_back()
	return form


## JSON keys are text, so any other key turns the dictionary into a list of [key, value] pairs.
func _dictionary(value: Dictionary, exact: bool) -> Variant:
	var key_slot: Dictionary = Slots.of_type(value.get_typed_key_builtin()) if exact else {}
	var value_slot: Dictionary = Slots.of_type(value.get_typed_value_builtin()) if exact else {}
	var pairs: Array[Array] = []
	var by_key: Dictionary = {}
	for key: Variant in value:
		pairs.append([encode(key, key_slot), encode(value[key], value_slot)])
		by_key[pairs[-1][0]] = pairs[-1][1]
	if by_key.keys().all(func(key: Variant) -> bool: return key is String):
		return by_key
	return pairs


func _object(object: Object) -> Variant:
	if object is Node:
		return _path_of.call(object)
	if object is Resource and not object.is_built_in():
		return object.resource_path
	return {"type": object.get_class()}.merged(properties(object, object is Resource))
