@tool
extends RefCounted
## The names that an enum, flags or layers slot gives to its numbers.

const LAYER_SETTINGS: Dictionary[int, String] = {
	PROPERTY_HINT_LAYERS_2D_RENDER: "2d_render",
	PROPERTY_HINT_LAYERS_2D_PHYSICS: "2d_physics",
	PROPERTY_HINT_LAYERS_2D_NAVIGATION: "2d_navigation",
	PROPERTY_HINT_LAYERS_3D_RENDER: "3d_render",
	PROPERTY_HINT_LAYERS_3D_PHYSICS: "3d_physics",
	PROPERTY_HINT_LAYERS_3D_NAVIGATION: "3d_navigation",
	PROPERTY_HINT_LAYERS_AVOIDANCE: "avoidance",
}
const LAYER_COUNT: int = 32


static func is_layers(slot: Dictionary) -> bool:
	return LAYER_SETTINGS.has(slot.get("hint", PROPERTY_HINT_NONE))


static func is_native(slot: Dictionary) -> bool:
	return ClassDB.class_get_property_getter(slot.get("owner_class", "Object"), slot.name) != &""


## The names that the inspector shows, with their values.
static func of(slot: Dictionary) -> Dictionary[String, int]:
	var found: Dictionary[String, int] = {}
	if is_layers(slot):
		for layer: int in LAYER_COUNT:
			var name: String = ProjectSettings.get_setting("layer_names/%s/layer_%d" % [LAYER_SETTINGS[slot.hint], layer + 1], "")
			if name != "":
				found[name] = 1 << layer
		return found
	var options: PackedStringArray = slot.hint_string.split(",")
	var next: int = 0
	for i: int in options.size():
		var value: int = 1 << i if slot.hint == PROPERTY_HINT_FLAGS else next
		if options[i].contains(":"):
			value = options[i].get_slice(":", 1).to_int()
		if options[i].get_slice(":", 0) != "":
			found[options[i].get_slice(":", 0)] = value
		next = value + 1
	return found


## The number that a name stands for, or null. The name is the inspector's, or a constant's with or without its class.
static func value_of(slot: Dictionary, name: String) -> Variant:
	var options: Dictionary[String, int] = of(slot)
	var constant: String = name.strip_edges().get_slice(".", name.get_slice_count(".") - 1)
	for option: String in options:
		if _squeezed(option) in [_squeezed(name), _squeezed(constant)]:
			return options[option]
	var owner_class: String = slot.get("owner_class", "Object")
	var enum_name: String = _enum_of(owner_class, slot.name)
	if enum_name.contains("."):
		owner_class = enum_name.get_slice(".", 0)
		if not ClassDB.class_get_enum_constants(owner_class, enum_name.get_slice(".", 1)).has(constant):
			return null
	elif enum_name != "":
		# Scripts cannot list a global enum, but its constants are its name followed by the inspector's.
		return value_of({"name": "", "hint": slot.hint, "hint_string": slot.hint_string}, _squeezed(constant).trim_prefix(_squeezed(enum_name)))
	if ClassDB.class_has_integer_constant(owner_class, constant):
		return ClassDB.class_get_integer_constant(owner_class, constant)
	return null


## An engine property does not name its enum, but its getter does.
static func _enum_of(type: String, property: String) -> String:
	var getter: StringName = ClassDB.class_get_property_getter(type, property)
	if getter != &"":
		for method: Dictionary in ClassDB.class_get_method_list(type):
			if method.name == getter:
				return method["return"]["class_name"]
	return ""


static func _squeezed(name: String) -> String:
	return name.to_lower().remove_chars(" _-")
