@tool
extends Node
## The values of every node's stored properties and script variables, to be put back later.

const _Endpoint := preload("../../core/endpoint.gd")
const Nodes := preload("../../core/nodes.gd")

## Changing these would rebuild a node, or the tree, rather than restore it.
const LEFT_ALONE: Array[StringName] = [&"script", &"name", &"owner", &"unique_name_in_owner", &"scene_file_path"]
const MAX_NAMED: int = 50

## The tick on which it was taken, or -1.
var tick: int = -1
var property_count: int = 0
## By instance id: path and values.
var nodes: Dictionary[int, Dictionary] = {}


func _init(_endpoint: _Endpoint) -> void:
	pass


func take(now: int) -> void:
	tick = now
	nodes.clear()
	property_count = 0
	for node: Node in _game_nodes():
		var values: Dictionary = {}
		for property: StringName in _properties(node):
			values[property] = _copy(node.get(property))
		property_count += values.size()
		nodes[node.get_instance_id()] = {"path": str(node.get_path()), "values": values}


func restore() -> Dictionary:
	var changed: Array[Array] = []
	var freed: PackedStringArray = []
	for id: int in nodes:
		var node: Node = instance_from_id(id)
		if node == null or not node.is_inside_tree():
			freed.append(nodes[id].path)
			continue
		for property: StringName in nodes[id].values:
			var value: Variant = nodes[id].values[property]
			if not _same(node.get(property), value):
				changed.append([node, property, value])
				if typeof(value) != TYPE_OBJECT or is_instance_valid(value):
					node.set(property, _copy(value))
	var refused: Array = changed.filter(func(change: Array) -> bool: return not _same(change[0].get(change[1]), change[2]))
	var added: Array = _game_nodes().filter(func(node: Node) -> bool: return not nodes.has(node.get_instance_id()))
	return {
		"restored": changed.size() - refused.size(),
		"not_restored": refused.slice(0, MAX_NAMED).map(func(change: Array) -> String: return "%s:%s" % [change[0].get_path(), change[1]]),
		"freed_nodes": freed.slice(0, MAX_NAMED),
		"new_nodes": added.slice(0, MAX_NAMED).map(func(node: Node) -> String: return str(node.get_path())),
		"snapshot_tick": tick,
	}


func _game_nodes() -> Array[Node]:
	return Nodes.flatten(get_tree().root).slice(1)


static func _properties(node: Node) -> Array[StringName]:
	var names: Array[StringName] = []
	for slot: Dictionary in node.get_property_list():
		if slot.usage & (PROPERTY_USAGE_STORAGE | PROPERTY_USAGE_SCRIPT_VARIABLE) and slot.name not in LEFT_ALONE:
			names.append(slot.name)
	# A character's velocity is state, though no scene stores it.
	if (node is CharacterBody2D or node is CharacterBody3D) and &"velocity" not in names:
		names.append(&"velocity")
	return names


static func _copy(value: Variant) -> Variant:
	if typeof(value) in [TYPE_ARRAY, TYPE_DICTIONARY]:
		return value.duplicate(true)
	return value.duplicate() if typeof(value) >= TYPE_PACKED_BYTE_ARRAY else value


static func _same(a: Variant, b: Variant) -> bool:
	return typeof(a) == typeof(b) and (is_same(a, b) or (typeof(a) != TYPE_OBJECT and a == b))
