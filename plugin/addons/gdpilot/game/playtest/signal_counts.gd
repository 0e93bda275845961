@tool
extends Node
## Counts the emissions of some signals on every node, so that a scenario can ask about a node that came late or has gone.

const _Endpoint := preload("../../core/endpoint.gd")
const Nodes := preload("../../core/nodes.gd")

var _names: PackedStringArray = []
## By signal, then by each path that a node with that signal has had.
var _counts: Dictionary[String, Dictionary] = {}


func _init(_endpoint: _Endpoint) -> void:
	pass


func start(names: PackedStringArray) -> void:
	_names = names
	get_tree().node_added.connect(_listen_to)
	for node: Node in Nodes.flatten(get_tree().root):
		_listen_to(node)


## Returns -1 if no node at that path has had the signal.
func count(path: String, signal_name: String) -> int:
	return _counts.get(signal_name, {}).get(path.trim_prefix("./"), -1)


func paths_with(signal_name: String) -> Array:
	return _counts.get(signal_name, {}).keys()


func _listen_to(node: Node) -> void:
	for signal_name: String in _names:
		if not node.has_signal(signal_name):
			continue
		var paths: PackedStringArray = _paths_of(node)
		_add(signal_name, paths, 0)
		var listener: Callable = func(..._args: Array) -> void: _add(signal_name, paths, 1)
		node.connect(signal_name, listener)
		# It is listened to afresh, under its new paths, if it enters the tree again.
		node.tree_exited.connect(func() -> void: node.disconnect(signal_name, listener), CONNECT_ONE_SHOT)


func _add(signal_name: String, paths: PackedStringArray, amount: int) -> void:
	var counts: Dictionary = _counts.get_or_add(signal_name, {})
	for path: String in paths:
		counts[path] = counts.get(path, 0) + amount


## The forms by which a scenario may name a node.
func _paths_of(node: Node) -> PackedStringArray:
	var paths: PackedStringArray = [str(node.get_path())]
	var scene: Node = get_tree().current_scene
	if scene != null and (scene == node or scene.is_ancestor_of(node)):
		paths.append(str(scene.get_path_to(node)))
		if node.unique_name_in_owner and node.owner == scene:
			paths.append("%" + node.name)
	else:
		paths.append(str(get_tree().root.get_path_to(node)))
	return paths
