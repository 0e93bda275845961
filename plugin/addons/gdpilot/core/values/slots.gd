@tool
extends RefCounted
## A slot is a place that holds a value, described as in get_property_list: name, type, hint, hint_string, class_name.

const Compounds := preload("compounds.gd")

const HEADINGS: int = PROPERTY_USAGE_CATEGORY | PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP
const VISIBLE: int = PROPERTY_USAGE_EDITOR | PROPERTY_USAGE_STORAGE | PROPERTY_USAGE_SCRIPT_VARIABLE


static func of_type(type: int, name: String = "The value", type_name: String = "") -> Dictionary:
	return {"name": name, "type": type, "class_name": type_name}


## The slot of a property or sub-path such as position:x, or an empty dictionary.
static func of_property(object: Object, path: String) -> Dictionary:
	var holder: Variant = object
	var slot: Dictionary = {}
	for step: String in path.split(":"):
		slot = _step_into(holder, step)
		if slot.is_empty():
			return {}
		holder = holder.get(step) if holder is Object else holder[step]
	return slot


## The slots that the inspector would show or a scene would store.
static func visible(object: Object) -> Array[Dictionary]:
	return object.get_property_list().filter(
		func(slot: Dictionary) -> bool: return slot.usage & VISIBLE and not slot.usage & HEADINGS and not slot.name.begins_with("__")
	)


static func names(object: Object) -> Array:
	return object.get_property_list().filter(func(slot: Dictionary) -> bool: return not slot.usage & HEADINGS).map(
		func(slot: Dictionary) -> String: return slot.name
	)


## A script comes first, since it brings properties of its own.
static func in_assignment_order(properties: Dictionary) -> Array:
	var order: Array = properties.keys()
	if properties.has("script"):
		order.erase("script")
		order.push_front("script")
	return order


## The value that a property has on a new object of the same class or script.
static func default_of(object: Object, property: String) -> Variant:
	var script: Script = object.get_script()
	var from_script: Variant = script.get_property_default_value(property) if script != null else null
	return from_script if from_script != null else ClassDB.class_get_property_default_value(object.get_class(), property)


## The names of an enum or flags slot, with their values.
static func options(slot: Dictionary) -> Dictionary[String, int]:
	var found: Dictionary[String, int] = {}
	var next: int = 0
	for option: String in slot.hint_string.split(",", false):
		var value: int = 1 << found.size() if slot.hint == PROPERTY_HINT_FLAGS else next
		if option.contains(":"):
			value = option.get_slice(":", 1).to_int()
		found[option.get_slice(":", 0)] = value
		next = value + 1
	return found


## The slot of a typed container's keys or elements.
static func of_element(type: int, type_name: StringName, script: Variant, name: String) -> Dictionary:
	var script_name: String = script.get_global_name() if script != null else ""
	return of_type(type, name, script_name if script_name != "" else String(type_name))


static func _step_into(holder: Variant, step: String) -> Dictionary:
	if holder is Object and is_instance_valid(holder):
		for slot: Dictionary in holder.get_property_list():
			if slot.name == step and not slot.usage & HEADINGS:
				return slot.merged({"owner_class": holder.get_class(), "current": holder.get(step)})
		return of_type(TYPE_NIL, step) if step.begins_with("metadata/") else {}
	if holder is Dictionary:
		return of_type(TYPE_NIL, step) if holder.has(step) else {}
	return of_type(typeof(holder[step]), step) if _members(typeof(holder)).has(step) else {}


static func _members(type: int) -> Array:
	match type:
		TYPE_RECT2, TYPE_RECT2I:
			return ["position", "size", "end"]
		TYPE_TRANSFORM3D:
			return ["basis", "origin"]
	return Compounds.PARTS[type][1] if Compounds.PARTS.has(type) else []
