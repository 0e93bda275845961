@tool
extends "res://addons/gdpilot/generated/editor/properties.gd"

const Classes := preload("../../core/values/classes.gd")
const Options := preload("../../core/values/options.gd")

const MAX_HINT_LENGTH: int = 300


func update_node_property(node: Node, property_name: String, property_value: Variant) -> Dictionary:
	var change: Dictionary = _assign(node, property_name, property_value)
	return {"node_path": _path_of(node), "property_name": property_name}.merged(change)


func get_node_properties(node: Node, only_changed: bool, names: PackedStringArray) -> Dictionary:
	var properties: Dictionary = _read_properties(node, only_changed) if names.is_empty() else {}
	for name: String in names:
		var slot: Dictionary = _slot_of(node, name)
		if failed():
			return {}
		properties[name] = _encode(slot.current, slot)
	return {"node_path": _path_of(node), "node_type": node.get_class(), "properties": properties}


func get_inspector_properties(
	node: Node, resource_path: String, property_name: String, property_filter: String, include_values: bool
) -> Dictionary:
	if (node == null) == (resource_path == ""):
		return fail(Code.INVALID_ARGUMENT, "Give either node_path or resource_path.")
	var target: Object = node
	if node == null:
		target = load(resource_path) if ResourceLoader.exists(resource_path) else null
		if target == null:
			return fail(Code.WRONG_TYPE, "%s could not be loaded as a resource." % resource_path, "Name a resource that the editor has imported.")
	var path: String = _path_of(node) if node != null else resource_path
	if property_name != "":
		var held: Variant = _slot_of(target, property_name).get("current")
		if not is_instance_valid(held) or held is not Resource:
			return fail(Code.WRONG_TYPE, "%s holds no resource." % property_name, "Leave property_name out.")
		target = held
		path += ":" + property_name
	var properties: Array[Dictionary] = _inspect(target, property_filter, include_values)
	return {
		"target_kind": "node" if target is Node else "resource",
		"target_path": path,
		"class_name": Classes.name_of(target),
		"property_count": properties.size(),
		"properties": properties,
	}


func _slot_of(object: Object, path: String) -> Dictionary:
	var assigner: _Assigner = _assigner()
	var chain: Array[Dictionary] = assigner.slots_along(object, path)
	return chain[-1] if not chain.is_empty() else fail(assigner.code, assigner.problem, assigner.hint)


func _inspect(target: Object, filter: String, include_values: bool) -> Array[Dictionary]:
	var found: Array[Dictionary] = []
	var encoder: _Encoder = _Encoder.new(_path_of)
	for slot: Dictionary in Slots.visible(target):
		if filter != "" and not slot.name.containsn(filter):
			continue
		var entry: Dictionary = {"name": slot.name, "type": Slots.type_name(slot), "stored": slot.usage & PROPERTY_USAGE_STORAGE != 0}
		if slot.usage & PROPERTY_USAGE_READ_ONLY:
			entry.read_only = true
		if slot.type == TYPE_INT and (slot.hint in [PROPERTY_HINT_ENUM, PROPERTY_HINT_FLAGS] or Options.is_layers(slot)):
			entry.options = Options.of(slot)
		elif slot.get("hint_string", "") != "" and slot.type != TYPE_OBJECT:
			entry.hint_string = slot.hint_string.left(MAX_HINT_LENGTH)
		if include_values:
			entry.value = encoder.abridged(target.get(slot.name), slot)
		found.append(entry)
	return found
