@tool
extends RefCounted
## Converts what a caller sent to the type of the slot it is meant for. It never guesses:
## what does not fit sets [member problem], and nothing is assigned.

const Code := preload("../../generated/codes.gd")
const Compounds := preload("compounds.gd")
const Literals := preload("literals.gd")
const Slots := preload("slots.gd")
const Suggest := preload("../suggest.gd")

const INT32_RANGE: Array[int] = [-(1 << 31), (1 << 31) - 1]

var problem: String = ""
var code: String = ""

## The handler, which finds nodes and owns the log.
var _toolset: RefCounted


func _init(toolset: RefCounted) -> void:
	_toolset = toolset


func decode(raw: Variant, slot: Dictionary) -> Variant:
	var type: int = slot.type
	if type == TYPE_NIL:
		return _untyped(raw, slot)
	if _tagged_type(raw) == type:
		raw = raw.value
	match type:
		TYPE_STRING, TYPE_STRING_NAME, TYPE_NODE_PATH:
			return _text(raw, slot)
		TYPE_OBJECT:
			return _object(raw, slot)
	if raw is String and Literals.named_type(raw) not in [TYPE_NIL, type] and not Compounds.PARTS.has(type):
		return _mismatch(raw, slot)
	var value: Variant = Literals.parse(raw) if raw is String else raw
	match type:
		TYPE_BOOL:
			return value if value is bool else _mismatch(raw, slot)
		TYPE_INT:
			return _integer(value, slot)
		TYPE_FLOAT:
			return float(value) if value is float or value is int else _mismatch(raw, slot)
		TYPE_ARRAY:
			return _array(value, slot)
		TYPE_DICTIONARY:
			return _dictionary(value, slot)
	if Compounds.PARTS.has(type):
		return _compound(value, slot)
	return _packed(value, slot) if Compounds.PACKED_ELEMENTS.has(type) else _mismatch(raw, slot)


## Sets a property and reads it back. Returns null, with the old value restored, unless the engine kept the new one.
func assign(object: Object, property: String, raw: Variant) -> Change:
	var change: Change = Change.new()
	change.slot = Slots.of_property(object, property)
	if change.slot.is_empty():
		var nearest: String = Suggest.sentence(property, Slots.names(object))
		return _refuse(Code.PROPERTY_NOT_FOUND, "%s has no property %s.%s" % [object.get_class(), property, nearest])
	var wanted: Variant = decode(raw, change.slot)
	if problem != "":
		return null
	change.path = NodePath(":" + property)
	change.old = object.get_indexed(change.path)
	var raised: Array[Dictionary] = _toolset._endpoint.log_tap.capture(object.set_indexed.bind(change.path, wanted))
	change.kept = object.get_indexed(change.path)
	if Compounds.same(wanted, change.kept):
		return change
	object.set_indexed(change.path, change.old)
	var reason: String = " The engine said: " + raised[0].message if not raised.is_empty() else ""
	return _refuse(Code.VALUE_REFUSED, "%s was set to %s but read back as %s.%s" % [property, _brief(wanted), _brief(change.kept), reason])


## Makes an object of an engine class or a script's class_name.
func instantiate(type: String, base: String) -> Object:
	var script: Script = _global_script(type)
	var native: String = script.get_instance_base_type() if script != null else StringName(type)
	if not ClassDB.class_exists(native):
		return _refuse(Code.NOT_FOUND, "There is no class %s.%s" % [type, Suggest.sentence(type, ClassDB.get_inheriters_from_class(base))])
	if not ClassDB.is_parent_class(native, base):
		return _refuse(Code.WRONG_TYPE, "%s is not a %s." % [type, base])
	if not ClassDB.can_instantiate(native) or (script != null and script.is_abstract()):
		return _refuse(Code.WRONG_TYPE, "%s is abstract.%s" % [type, Suggest.sentence(type, ClassDB.get_inheriters_from_class(native))])
	var object: Object = ClassDB.instantiate(native)
	if script != null:
		object.set_script(script)
	return object


func _untyped(raw: Variant, slot: Dictionary) -> Variant:
	var type: int = _tagged_type(raw)
	if type != TYPE_NIL:
		return decode(raw.value, Slots.of_type(type, slot.name))
	if raw is Array or raw is Dictionary:
		return decode(raw, Slots.of_type(typeof(raw), slot.name))
	return raw


func _tagged_type(raw: Variant) -> int:
	if raw is Dictionary and raw.size() == 2 and raw.get("type") is String and raw.has("value"):
		return Literals.type_by_name(raw.type)
	return TYPE_NIL


func _text(raw: Variant, slot: Dictionary) -> Variant:
	if raw is String or ((raw is int or raw is float) and slot.type != TYPE_NODE_PATH):
		return type_convert(str(raw), slot.type)
	return _mismatch(raw, slot)


func _integer(value: Variant, slot: Dictionary) -> Variant:
	var hint: int = slot.get("hint", PROPERTY_HINT_NONE)
	if value is float and value == floorf(value) and absf(value) < 2.0 ** 63:
		value = int(value)
	if hint == PROPERTY_HINT_ENUM:
		return _option(value, slot)
	if hint == PROPERTY_HINT_FLAGS and (value is Array or value is String):
		var flags: int = 0
		for flag: Variant in value if value is Array else Array(value.replace(",", "|").split("|", false)):
			var bit: Variant = _option(flag, slot)
			flags |= bit if bit != null else 0
		return flags
	return value if value is int else _mismatch(value, slot)


## An enum's value is its number, its name in the inspector, or its constant.
func _option(value: Variant, slot: Dictionary) -> Variant:
	var options: Dictionary[String, int] = Slots.options(slot)
	if value is int and (options.values().has(value) or is_same(value, slot.get("current"))):
		return value
	if value is String:
		for option: String in options:
			if _squeezed(option) == _squeezed(value):
				return options[option]
		var owner_class: String = slot.get("owner_class", "Object")
		var constant: String = value.get_slice(".", value.get_slice_count(".") - 1)
		if ClassDB.class_has_integer_constant(owner_class, constant) and options.values().has(ClassDB.class_get_integer_constant(owner_class, constant)):
			return ClassDB.class_get_integer_constant(owner_class, constant)
	return _refuse(Code.INVALID_VALUE, "%s cannot be %s. Its options: %s." % [slot.name, _brief(value), _brief(options, 600)])


func _compound(value: Variant, slot: Dictionary) -> Variant:
	var type: int = slot.type
	if type == TYPE_COLOR and value is not Array and value is not Dictionary:
		var color: Color = Color.from_string(str(value), Color(-1, 0, 0)) if value is String else Color(-1, 0, 0)
		return color if color.r >= 0.0 else _mismatch(value, slot)
	if type == TYPE_TRANSFORM2D and value is Dictionary and not value.has("x"):
		return _transform_2d(value, slot)
	var part_type: int = Compounds.PARTS[type][0]
	var names: Array = Compounds.PARTS[type][1]
	var parts: Array = value.duplicate() if value is Array else []
	if value is Dictionary:
		var named: Dictionary = {"a": 1.0}.merged(value, true) if type == TYPE_COLOR else value
		parts = names.map(named.get) if named.size() == names.size() and named.has_all(names) else []
	elif type == TYPE_COLOR and parts.size() == 3:
		parts.append(1.0)
	if parts.size() != names.size():
		return _mismatch(value, slot)
	for i: int in parts.size():
		parts[i] = decode(parts[i], Slots.of_type(part_type, "%s.%s" % [slot.name, names[i]]))
		if parts[i] is int and (parts[i] < INT32_RANGE[0] or parts[i] > INT32_RANGE[1]):
			return _mismatch(value, slot)
	return Compounds.join(type, parts) if problem == "" else null


func _transform_2d(value: Dictionary, slot: Dictionary) -> Variant:
	var parts: Dictionary = {"rotation": 0.0, "scale": Vector2.ONE, "skew": 0.0, "origin": Vector2.ZERO}
	for key: String in value:
		if not parts.has(key):
			return _mismatch(value, slot)
		parts[key] = decode(value[key], Slots.of_type(typeof(parts[key]), "%s.%s" % [slot.name, key]))
	return Transform2D(parts.rotation, parts.scale, parts.skew, parts.origin) if problem == "" else _mismatch(value, slot)


func _packed(value: Variant, slot: Dictionary) -> Variant:
	if value is not Array:
		return _mismatch(value, slot)
	var elements: Array = value.map(decode.bind(Slots.of_type(Compounds.PACKED_ELEMENTS[slot.type], "An element of " + slot.name)))
	if problem != "":
		return null
	var packed: Variant = type_convert(elements, slot.type)
	return packed if Compounds.same(packed, elements) else _mismatch(value, slot)


## A typed container takes its types from the one that the slot holds now.
func _array(value: Variant, slot: Dictionary) -> Variant:
	if value is not Array:
		return _mismatch(value, slot)
	var model: Array = slot.current if slot.get("current") is Array else []
	var element: Dictionary = Slots.of_element(model.get_typed_builtin(), model.get_typed_class_name(), model.get_typed_script(), "An element of " + slot.name)
	var elements: Array = value.map(decode.bind(element))
	if problem != "":
		return null
	return Array(elements, model.get_typed_builtin(), model.get_typed_class_name(), model.get_typed_script())


func _dictionary(value: Variant, slot: Dictionary) -> Variant:
	var pairs: Variant = value.keys().map(func(key: Variant) -> Array: return [key, value[key]]) if value is Dictionary else value
	if pairs is not Array or not pairs.all(func(pair: Variant) -> bool: return pair is Array and pair.size() == 2):
		return _mismatch(value, slot)
	var built: Dictionary = slot.current.duplicate() if slot.get("current") is Dictionary else {}
	built.clear()
	var key_slot: Dictionary = Slots.of_element(built.get_typed_key_builtin(), built.get_typed_key_class_name(), built.get_typed_key_script(), "A key of " + slot.name)
	var value_slot: Dictionary = Slots.of_element(built.get_typed_value_builtin(), built.get_typed_value_class_name(), built.get_typed_value_script(), "A value of " + slot.name)
	for pair: Array in pairs:
		var entry: Array = [decode(pair[0], key_slot), decode(pair[1], value_slot)]
		if problem != "":
			return null
		built[entry[0]] = entry[1]
	return built


## An object is null, a node's path, a resource's path, a class name, or {"type": class, ...properties}.
func _object(raw: Variant, slot: Dictionary) -> Variant:
	if raw is String and raw.strip_edges().begins_with("{"):
		raw = Literals.parse(raw)
	if raw == null or (raw is String and raw in ["", "null"]):
		return null
	var accepted: PackedStringArray = _accepted_classes(slot)
	var object: Object = null
	if raw is Dictionary and raw.get("type") is String:
		object = _inline_resource(raw)
	elif raw is not String:
		return _mismatch(raw, slot)
	elif raw.begins_with("res://") or raw.begins_with("uid://"):
		object = load(raw) if ResourceLoader.exists(raw) else _refuse(Code.FILE_NOT_FOUND, "%s does not exist, or is not imported." % raw)
	elif raw.begins_with("/") or slot.get("hint") == PROPERTY_HINT_NODE_TYPE or (not accepted.is_empty() and ClassDB.is_parent_class(accepted[0], "Node")):
		object = _toolset._find_node(raw)
	else:
		object = instantiate(raw, "Resource")
	if object == null:
		return _mismatch(raw, slot)
	if not accepted.is_empty() and not Array(accepted).any(_is_a.bind(object)):
		return _refuse(Code.INVALID_VALUE, "%s takes a %s, not a %s." % [slot.name, " or ".join(accepted), object.get_class()])
	return object


func _inline_resource(raw: Dictionary) -> Resource:
	var resource: Resource = instantiate(raw.type, "Resource")
	for property: String in Slots.in_assignment_order(raw):
		if problem == "" and property != "type":
			assign(resource, property, raw[property])
	return resource if problem == "" else null


static func _accepted_classes(slot: Dictionary) -> PackedStringArray:
	var hinted: bool = slot.get("hint") in [PROPERTY_HINT_RESOURCE_TYPE, PROPERTY_HINT_NODE_TYPE]
	return String(slot.hint_string if hinted else slot.get("class_name", "")).split(",", false)


static func _is_a(type: String, object: Object) -> bool:
	var script: Script = object.get_script()
	while script != null and script.get_global_name() != type:
		script = script.get_base_script()
	return script != null or object.is_class(type)


static func _global_script(type: String) -> Script:
	if not ClassDB.class_exists(type):
		for entry: Dictionary in ProjectSettings.get_global_class_list():
			if entry["class"] == type:
				return load(entry.path)
	return null


static func _squeezed(name: String) -> String:
	return name.to_lower().remove_chars(" _-")


static func _brief(value: Variant, length: int = 120) -> String:
	return ('"%s"' % value if value is String else str(value)).left(length)


func _mismatch(raw: Variant, slot: Dictionary) -> Variant:
	var form: String = " with the parts " + ", ".join(Compounds.PARTS[slot.type][1]) if Compounds.PARTS.has(slot.type) else ""
	return _refuse(Code.INVALID_VALUE, "%s needs a value of type %s%s, and %s is not one." % [slot.name, type_string(slot.type), form, _brief(raw)])


func _refuse(error_code: String, message: String) -> Variant:
	if problem == "":
		code = error_code
		problem = message
	return null


## A property that was set and kept.
class Change:
	var slot: Dictionary
	var path: NodePath
	var old: Variant
	var kept: Variant
