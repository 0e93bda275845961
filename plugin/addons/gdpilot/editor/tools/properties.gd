@tool
extends "res://addons/gdpilot/generated/editor/properties.gd"


func update_node_property(node: Node, property_name: String, property_value: Variant) -> Dictionary:
	var change: Dictionary = _assign(node, property_name, property_value)
	return {"node_path": _path_of(node), "property_name": property_name}.merged(change)


func get_node_properties(node: Node, only_changed: bool) -> Dictionary:
	return {"node_path": _path_of(node), "node_type": node.get_class(), "properties": _read_properties(node, only_changed)}
