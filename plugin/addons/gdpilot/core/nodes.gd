@tool
extends RefCounted
## Node paths and node trees, the same in the editor and in a game.

const Suggest := preload("suggest.gd")


## Resolves /root/Main/Player, /Main/Player, Main/Player, Player, . and %Unique against a scene's root.
static func find(scene_root: Node, path: String) -> Node:
	if path.contains(":"):
		return null
	var node: Node = null
	if not path.begins_with("/"):
		node = scene_root.get_node_or_null(path if path != "" else ".")
	if node == null:
		var below: String = _below_root(scene_root, path)
		node = scene_root.get_node_or_null(below) if below != "" else null
	return node if node == scene_root or (node != null and scene_root.is_ancestor_of(node)) else null


static func path_in(scene_root: Node, node: Node) -> String:
	if node == scene_root:
		return "/root/" + scene_root.name
	return "/root/%s/%s" % [scene_root.name, scene_root.get_path_to(node)]


## A path to a node, followed by the :property part of an older path.
static func with_properties_of(older: NodePath, path: NodePath) -> NodePath:
	return NodePath("%s:%s" % [path, older.get_concatenated_subnames()]) if older.get_subname_count() > 0 else path


## Whether a node is this branch's root or lies below it.
static func is_within(branch: Node, node: Node) -> bool:
	return node == branch or branch.is_ancestor_of(node)


## Says that a path leads nowhere, with the nearest paths that do.
static func describe_missing(scene_root: Node, path: String) -> String:
	var by_name: Dictionary[String, Node] = {}
	for node: Node in flatten(scene_root):
		by_name.get_or_add(node.name, node)
	var paths: PackedStringArray = []
	for name: String in Suggest.nearest(path.get_file(), by_name.keys()):
		paths.append(path_in(scene_root, by_name[name]))
	return "There is no node at %s. Nearest: %s." % [path.left(200), ", ".join(paths)]


## A node and everything below it, parents first.
static func flatten(node: Node) -> Array[Node]:
	var found: Array[Node] = []
	var pending: Array[Node] = [node]
	while not pending.is_empty():
		found.append(pending.pop_back())
		if found[-1].get_child_count() > 0:
			var children: Array[Node] = found[-1].get_children()
			children.reverse()
			pending.append_array(children)
	return found


## The number of nodes in a branch.
## Counting may stop once it is past [param enough].
static func count(node: Node, enough: int = 1 << 62) -> int:
	var total: int = 1
	var pending: Array[Node] = [node]
	while not pending.is_empty() and total <= enough:
		for child: Node in pending.pop_back().get_children():
			total += 1
			if child.get_child_count() > 0:
				pending.append(child)
	return total


## A number past a taken one that gives a free name after the stem. It bisects, so that naming many siblings stays quick.
static func free_number(parent: Node, stem: String, taken: int) -> int:
	var step: int = 1
	while parent.has_node(stem + str(taken + step)):
		taken += step
		step *= 2
	while step > 1:
		step >>= 1
		if parent.has_node(stem + str(taken + step)):
			taken += step
	return taken + 1


## The rest of a path that starts with the root's name, or "" if it does not.
static func _below_root(scene_root: Node, path: String) -> String:
	if path == "/root" or path == "/":
		return "."
	for prefix: String in ["/root/", "/", ""]:
		var rooted: String = prefix + scene_root.name + "/"
		if (path + "/").begins_with(rooted):
			return "./" + path.substr(rooted.length())
	return ""
