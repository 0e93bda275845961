@tool
extends RefCounted
## Gives any Variant a JSON form that the decoder turns back into the same value.
##
## Where the slot declares a type the form is plain: {"x": 1, "y": 2}. Where it declares none and JSON alone
## would lose the type, the form names it: {"type": "Vector2", "value": {"x": 1, "y": 2}}.

const Classes := preload("classes.gd")
const Compounds := preload("compounds.gd")
const Literals := preload("literals.gd")
const Slots := preload("slots.gd")

## Larger integers are written as text, because JavaScript clients would round them.
const MAX_EXACT_INT: int = (1 << 53) - 1
const MAX_DEPTH: int = 32
## The weight, about one for each element, past which a container is left out of a list of properties.
const MAX_WEIGHT: int = 500
## The weight that a built-in resource may show, together with those inside it.
const RESOURCE_WEIGHT: int = 200
const CHARACTERS_PER_WEIGHT: int = 20
const OMITTED: String = "omitted"

var _path_of: Callable
## The containers and objects being encoded, to stop at a cycle.
var _open: Array = []
var _resource_depth: int = 0
var _resource_room: int = 0


func _init(path_of: Callable) -> void:
	_path_of = path_of


## What stands for a container that is too large to show. Written back, it leaves that container as it is.
static func omission(value: Variant) -> Dictionary:
	return {OMITTED: type_string(typeof(value)), "size": value.size()} if Compounds.is_container(value) else {}


static func is_omission(form: Variant) -> bool:
	return form is Dictionary and form.size() == 2 and form.has_all([OMITTED, "size"])


## An empty slot asks for the plain form throughout.
func encode(value: Variant, slot: Dictionary) -> Variant:
	var exact: bool = not slot.is_empty()
	var plain: Variant = _plain(value, exact)
	if exact and slot.type == TYPE_NIL and _needs_tag(value, plain):
		return {"type": type_string(typeof(value)), "value": plain}
	return plain


## Like encode, but leaves out a large container.
func abridged(value: Variant, slot: Dictionary) -> Variant:
	return omission(value) if Compounds.is_container(value) and _weight(value, MAX_WEIGHT) > MAX_WEIGHT else encode(value, slot)


func properties(object: Object, only_changed: bool) -> Dictionary:
	var found: Dictionary = {}
	for slot: Dictionary in Slots.visible(object):
		var value: Variant = object.get(slot.name)
		if not only_changed or _is_changed(object, slot, value):
			found[slot.name] = abridged(value, slot)
	return found


static func _is_changed(object: Object, slot: Dictionary, value: Variant) -> bool:
	if not slot.usage & PROPERTY_USAGE_STORAGE:
		return false
	var default: Variant = Slots.default_of(object, slot.name)
	return not Compounds.identical(value, default) and (value is float or not Compounds.same(value, default))


## Counts no further than the limit, which also ends a cycle.
static func _weight(value: Variant, limit: int) -> int:
	if value is String:
		return 1 + ceili(value.length() / float(CHARACTERS_PER_WEIGHT))
	if not Compounds.is_container(value):
		return 1
	var weight: int = 1 + value.size()
	if weight <= limit and (value is Array or value is Dictionary):
		for element: Variant in value if value is Array else value.values():
			weight += _weight(element, limit - weight) - 1
	return weight


func _needs_tag(value: Variant, plain: Variant) -> bool:
	match typeof(value):
		TYPE_NIL, TYPE_BOOL, TYPE_ARRAY:
			return false
		TYPE_STRING:
			return _open.is_empty() and (value == "null" or _reads_as_more_than_text(value))
		TYPE_INT:
			return plain is String
		TYPE_FLOAT:
			return not is_finite(value) or value == floorf(value)
		TYPE_DICTIONARY:
			return plain is not Dictionary or Literals.tagged_type(plain) != TYPE_NIL
	return plain != null


static func _reads_as_more_than_text(text: String) -> bool:
	return Literals.parse(text) is not String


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
	if Compounds.is_nothing(value):
		return null
	if _open.size() >= MAX_DEPTH or _open.any(func(outer: Variant) -> bool: return is_same(outer, value)):
		if value is Resource:
			return _reference(value)
		return "<cycle>"
	_open.push_back(value)
	var form: Variant
	match typeof(value):
		TYPE_ARRAY:
			form = value.map(encode.bind(Slots.of_type(value.get_typed_builtin()) if exact else {}))
		TYPE_DICTIONARY:
			form = _dictionary(value, exact)
		_:
			form = _object(value)
	_open.pop_back()
	return form


## JSON keys are text, so any other key turns the dictionary into a list of [key, value] pairs.
## So does content that would be mistaken for a form of the codec's own.
func _dictionary(value: Dictionary, exact: bool) -> Variant:
	var key_slot: Dictionary = Slots.of_type(value.get_typed_key_builtin()) if exact else {}
	var value_slot: Dictionary = Slots.of_type(value.get_typed_value_builtin()) if exact else {}
	var pairs: Array[Array] = []
	var by_key: Dictionary = {}
	for key: Variant in value:
		pairs.append([encode(key, key_slot), encode(value[key], value_slot)])
		by_key[pairs[-1][0]] = pairs[-1][1]
	var ambiguous: bool = exact and (Literals.tagged_type(by_key) != TYPE_NIL or is_omission(by_key))
	if not ambiguous and by_key.keys().all(func(key: Variant) -> bool: return key is String):
		return by_key
	return pairs


func _object(object: Object) -> Variant:
	if object is Node:
		return _path_of.call(object)
	if object is not Resource:
		return {"type": object.get_class()}.merged(properties(object, false))
	if not object.is_built_in():
		return object.resource_path
	if object is Script:
		return _reference(object)
	if _resource_depth == 0:
		_resource_room = RESOURCE_WEIGHT
	_resource_depth += 1
	var form: Dictionary = _built_in(object)
	_resource_depth -= 1
	return form


## A resource that cannot be shown whole, or made again from its properties, gets a ref.
func _built_in(resource: Resource) -> Dictionary:
	var head: Dictionary = {"type": Classes.name_of(resource)}
	var shown: Dictionary = {}
	for slot: Dictionary in Slots.visible(resource):
		if not slot.usage & PROPERTY_USAGE_STORAGE or (slot.name == "script" and head.type != resource.get_class()):
			continue
		var value: Variant = resource.get(slot.name)
		if not _is_changed(resource, slot, value):
			continue
		var weight: int = _weight(value, _resource_room)
		if slot.usage & PROPERTY_USAGE_INTERNAL or weight > _resource_room:
			head = _reference(resource)
		else:
			_resource_room -= weight
			shown[slot.name] = encode(value, slot)
	var clashes: bool = shown.has("type") or shown.has("ref") or shown.has("properties")
	return head.merged({"properties": shown} if clashes else shown)


static func _reference(resource: Resource) -> Dictionary:
	return {"type": Classes.name_of(resource), "ref": str(resource.get_instance_id())}
