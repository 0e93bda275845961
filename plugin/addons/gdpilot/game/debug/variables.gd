@tool
extends RefCounted
## Describes the values of one stop, and numbers those that have children so that they can be opened later.

const Compounds := preload("../../core/values/compounds.gd")
const _Encoder := preload("../../core/values/encoder.gd")

## A container with more values than this, counted through all its levels, is only summed up.
const MAX_SHOWN_VALUES: int = 32
const MAX_SHOWN_CHARACTERS: int = 1000
const MAX_PRINTED_CHARACTERS: int = 120
const FREED: String = "<Freed Object>"
const HEADINGS: int = PROPERTY_USAGE_CATEGORY | PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP

var _first_reference: int
var _remembered: Array = []


func _init(first_reference: int) -> void:
	_first_reference = first_reference


## The value as print() would show it, cut short.
static func printed(value: Variant) -> String:
	return (str(value) if _room_left(value, MAX_SHOWN_VALUES) >= 0 else _summary(value)).left(MAX_PRINTED_CHARACTERS)


## The names of some of a value's children.
static func names(value: Variant, offset: int, count: int) -> Array:
	if _is_list(value):
		return range(offset, mini(offset + count, value.size())).map(str)
	return _keys(value).slice(offset, offset + count).map(str)


## A list of the one child with this name, or an empty one.
static func child(value: Variant, name: String) -> Array:
	if _is_list(value):
		return [value[int(name)]] if name.is_valid_int() and int(name) >= 0 and int(name) < value.size() else []
	for key: Variant in _keys(value):
		if str(key) == name:
			return [value[key]]
	return []


func remember(value: Variant) -> int:
	_remembered.append(value)
	return _first_reference + _remembered.size() - 1


func knows(number: int) -> bool:
	return number >= _first_reference and number < _first_reference + _remembered.size()


func value_of(number: int) -> Variant:
	return _remembered[number - _first_reference]


func describe(name: String, value: Variant) -> Dictionary:
	var has_children: bool = is_instance_valid(value) if typeof(value) == TYPE_OBJECT else _count(value) > 0
	return {
		"name": name,
		"type": _type_name(value),
		"value": _shown(value, true),
		"has_children": has_children,
		"variables_reference": remember(value) if has_children else 0,
	}


func page(value: Variant, offset: int, count: int) -> Dictionary:
	var keys: Array = range(offset, mini(offset + count, value.size())) if _is_list(value) else _keys(value).slice(offset, offset + count)
	var described: Array[Dictionary] = []
	for key: Variant in keys:
		described.append(describe(str(key), value.get(key) if typeof(value) == TYPE_OBJECT else value[key]))
	return {"variables": described, "total": _count(value)}


static func _is_list(value: Variant) -> bool:
	return typeof(value) >= TYPE_ARRAY


static func _count(value: Variant) -> int:
	return value.size() if _is_list(value) or value is Dictionary else _keys(value).size()


static func _keys(value: Variant) -> Array:
	if typeof(value) == TYPE_OBJECT:
		return _properties(value, true) + _properties(value, false) if is_instance_valid(value) else []
	if value is Dictionary:
		return value.keys()
	return Array(Compounds.PARTS[typeof(value)][1]) if Compounds.PARTS.has(typeof(value)) else []


## The variables of an object's script, or the engine's properties that an inspector would show.
static func _properties(object: Object, of_script: bool) -> Array:
	var found: Array = []
	for property: Dictionary in object.get_property_list():
		var in_script: bool = property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE != 0
		if property.usage & HEADINGS == 0 and in_script == of_script and (in_script or property.usage & PROPERTY_USAGE_EDITOR):
			found.append(property.name)
	return found


static func _type_name(value: Variant) -> String:
	if typeof(value) != TYPE_OBJECT or not is_instance_valid(value):
		return type_string(typeof(value))
	var script: Script = value.get_script()
	return script.get_global_name() if script != null and script.get_global_name() != &"" else value.get_class()


## An object shows its script's variables if it is the value itself, and only what it is if it lies inside one.
static func _shown(value: Variant, is_outermost: bool) -> Variant:
	if typeof(value) == TYPE_OBJECT:
		return _shown_object(value, is_outermost)
	if _room_left(value, MAX_SHOWN_VALUES) < 0:
		return _summary(value)
	if value is String and value.length() > MAX_SHOWN_CHARACTERS:
		return "%s… (%d characters)" % [value.left(MAX_SHOWN_CHARACTERS), value.length()]
	if value is Array:
		return value.map(_shown.bind(false))
	if value is Dictionary:
		var shown: Dictionary = {}
		for key: Variant in value:
			shown[str(key)] = _shown(value[key], false)
		return shown
	return _Encoder.new(str).encode(value, {})


static func _shown_object(object: Variant, with_variables: bool) -> Variant:
	if not is_instance_valid(object):
		if str(object) == FREED:
			return FREED
		return null
	var shown: Dictionary = {"class": _type_name(object)}
	if object is Node and object.is_inside_tree():
		shown.path = str(object.get_path())
	elif object is Resource and object.resource_path != "":
		shown.path = object.resource_path
	var variables: Array = _properties(object, true) if with_variables else []
	for name: String in variables.slice(0, MAX_SHOWN_VALUES):
		shown.get_or_add("variables", {})[name] = _shown(object.get(name), false)
	return shown


static func _summary(value: Variant) -> String:
	return "%s of %d" % [type_string(typeof(value)), value.size()]


## Counts a container's values against a budget. It ends, below zero, even for one that contains itself.
static func _room_left(value: Variant, room: int) -> int:
	if typeof(value) < TYPE_DICTIONARY:
		return room
	room -= value.size()
	if room >= 0:
		for inner: Variant in value.values() if value is Dictionary else value:
			room = _room_left(inner, room)
	return room
