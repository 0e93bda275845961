@tool
extends RefCounted
## The changes of one call. Each is applied at once, with its inverse recorded. If the call succeeds they become
## one step in the editor's history; if it fails they are reversed, since the editor has no rollback of its own.

const Nodes := preload("../core/nodes.gd")

## The step's name in the history.
var label: String

var _scene_root: Node = EditorInterface.get_edited_scene_root()
var _redo_steps: Array[Callable] = []
var _undo_steps: Array[Callable] = []
## Callables hold no reference to their object, so resources that the steps touch are kept here.
var _kept: Array[Object] = []
var _added: Array[Node] = []
var _removed: Array[Node] = []
var _applied: bool = true


func _init(step_name: String) -> void:
	label = step_name


## Frees the nodes that only this step could have brought back.
func _notification(what: int) -> void:
	if what != NOTIFICATION_PREDELETE:
		return
	for node: Variant in _removed if _applied else _added:
		if is_instance_valid(node) and node.get_parent() == null:
			node.free()


## Runs a change now, and records how to reverse it. Neither callable may be a lambda that uses a handler's members.
func apply(change: Callable, inverse: Callable) -> void:
	change.call()
	record(change, inverse)


## Records a change that has already been made.
func record(change: Callable, inverse: Callable) -> void:
	_redo_steps.append(change)
	_undo_steps.append(inverse)
	if change.get_object() is Resource:
		_kept.append(change.get_object())


## Sets a property to a value that is known to fit. Callers' values go through the toolset's _assign.
func set_property(object: Object, property: StringName, value: Variant) -> void:
	apply(object.set.bind(property, value), object.set.bind(property, object.get(property)))


## Adds a new node, and makes the scene own it and every node below it that has no owner.
func add_node(parent: Node, node: Node) -> void:
	parent.add_child(node, true)
	for part: Node in Nodes.flatten(node):
		if part.owner == null:
			part.owner = _scene_root
	_added.append(node)
	record(_attach.bind(parent, node, -1, _owners_below(node)), parent.remove_child.bind(node))


func remove_node(node: Node) -> void:
	var parent: Node = node.get_parent()
	_removed.append(node)
	apply(parent.remove_child.bind(node), _attach.bind(parent, node, node.get_index(), _owners_below(node)))


## Commits or reverses what was recorded. The endpoint calls it when the handler has returned.
func finish(succeeded: bool) -> void:
	if not succeeded:
		_undo()
	elif not _redo_steps.is_empty():
		var history: EditorUndoRedoManager = EditorInterface.get_editor_undo_redo()
		history.create_action(label, UndoRedo.MERGE_DISABLE, _scene_root)
		history.force_fixed_history()
		history.add_do_method(self, "_redo")
		history.add_undo_method(self, "_undo")
		history.commit_action(false)


func _redo() -> void:
	for step: Callable in _redo_steps:
		step.call()
	_applied = true


func _undo() -> void:
	for i: int in range(_undo_steps.size() - 1, -1, -1):
		_undo_steps[i].call()
	_applied = false


## Leaving the tree clears owners that lie outside the branch.
static func _owners_below(node: Node) -> Dictionary[Node, Node]:
	var owners: Dictionary[Node, Node] = {}
	for part: Node in Nodes.flatten(node):
		owners[part] = part.owner
	return owners


static func _attach(parent: Node, node: Node, index: int, owners: Dictionary[Node, Node]) -> void:
	parent.add_child(node, true)
	parent.move_child(node, index)
	for part: Variant in owners:
		if is_instance_valid(part):
			part.owner = owners[part]
