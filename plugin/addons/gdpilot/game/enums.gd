@tool
extends RefCounted
## Lets an enum be given by name where the engine lists no options: in a parameter, or a variable that is not exported.


## The slot with its enum's options, if [param raw] is a name. A number stays free to be one that has none.
static func with_options(slot: Dictionary, raw: Variant) -> Dictionary:
	if raw is not String or raw.is_valid_float() or slot.get("type") != TYPE_INT or slot.get("hint") != PROPERTY_HINT_NONE:
		return slot
	var constants: Dictionary = _constants_of(slot.get("class_name", ""))
	if constants.is_empty():
		return slot
	var options: Array = constants.keys().map(func(name: String) -> String: return "%s:%d" % [name, constants[name]])
	return slot.merged({"hint": PROPERTY_HINT_ENUM, "hint_string": ",".join(options)}, true)


## The engine writes an enum's type as Node.ProcessMode, Hero.Mood or res://hero.gd.Inner.Mood.
static func _constants_of(type: String) -> Dictionary:
	var holder: String = type.left(type.rfind(".gd.") + 3) if type.contains(".gd.") else type.get_slice(".", 0)
	var steps: PackedStringArray = type.trim_prefix(holder).split(".", false)
	if steps.is_empty():
		return {}
	if ClassDB.class_exists(holder):
		var constants: Dictionary = {}
		for name: String in ClassDB.class_get_enum_constants(holder, steps[0]):
			constants[name] = ClassDB.class_get_integer_constant(holder, name)
		return constants
	var found: Variant = _script_named(holder)
	for step: String in steps:
		found = found.get_script_constant_map().get(step) if found is Script else null
	return found if found is Dictionary else {}


static func _script_named(name: String) -> Script:
	for entry: Dictionary in ProjectSettings.get_global_class_list():
		if entry["class"] == name:
			return load(entry.path)
	return load(name) if name.ends_with(".gd") and ResourceLoader.exists(name) else null
