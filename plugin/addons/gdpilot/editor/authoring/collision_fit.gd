@tool
extends "helper.gd"
## Gives a body the collision shape of what a node draws.

const Extent := preload("extent.gd")
const Shapes := preload("shapes.gd")

const NEW_BODY: String = "Body"
## An outline in several pieces needs a node for each.
const PIECE: String = "%sPiece%d"


func fit(node: Node, kind: String, name: String) -> Dictionary:
	var drawn: Variant = Extent.outlines(node, kind in ["convex", "exact"])
	if node is Node3D:
		drawn = Extent.faces(node)
	if drawn.is_empty() or (node is not Node3D and node is not CanvasItem):
		return _tools.fail(
			Code.NOT_FOUND, "%s draws nothing to fit a shape to." % _tools._path_of(node), "Give it a texture or mesh first."
		)
	var body: Node = _body_for(node)
	if body == null:
		return {}
	if kind == "exact" and (body is CharacterBody3D or body is RigidBody3D):
		return _tools.fail(
			Code.NOT_ALLOWED, "An exact shape is hollow, so a %s would not collide properly." % body.get_class(), "Use convex."
		)
	var result: Dictionary = _fit_3d(body, drawn, kind, name) if node is Node3D else _fit_2d(body, drawn, kind, name)
	if _tools.failed():
		return {}
	var holder: Node = body.get_node(name)
	var type: String = holder.get_class() if holder is CollisionPolygon2D else holder.shape.get_class()
	return result.merged({"body_path": _tools._path_of(body), "shape_path": _tools._path_of(holder), "shape_type": type})


func _body_for(node: Node) -> Node:
	var suffix: String = "3D" if node is Node3D else "2D"
	var candidates: Array[Node] = [node.get_node_or_null(NEW_BODY), node]
	while candidates[-1] != _tools._scene_root():
		candidates.append(candidates[-1].get_parent())
	for candidate: Node in candidates:
		if candidate != null and candidate.is_class("CollisionObject" + suffix):
			return candidate
	return _tools._add_node(node, "StaticBody" + suffix, NEW_BODY)


func _fit_3d(body: Node3D, faces: PackedVector3Array, kind: String, name: String) -> Dictionary:
	var local: PackedVector3Array = body.global_transform.affine_inverse() * faces
	_place(body, "CollisionShape3D", name, Shapes.fit_3d(local, kind))
	return {"size": _tools._encode(Shapes.box_around(local).size)}


func _fit_2d(body: Node2D, outlines: Array[PackedVector2Array], kind: String, name: String) -> Dictionary:
	var points: PackedVector2Array = []
	for i: int in outlines.size():
		var local: PackedVector2Array = body.global_transform.affine_inverse() * outlines[i]
		points.append_array(local)
		if kind == "exact":
			_place(
				body, "CollisionPolygon2D", name if i == 0 else PIECE % [name, i], {"polygon": local, "transform": Transform2D.IDENTITY}
			)
	if kind != "exact":
		_place(body, "CollisionShape2D", name, Shapes.fit_2d(points, kind))
	var piece: int = outlines.size() if kind == "exact" else 1
	while not _tools.failed() and body.get_node_or_null(PIECE % [name, piece]) is CollisionPolygon2D:
		_tools.edit.remove_node(body.get_node(PIECE % [name, piece]))
		piece += 1
	return {"size": _tools._encode(Shapes.rect_around(points).size)}


func _place(body: Node, type: String, name: String, values: Dictionary) -> void:
	var holder: Node = body.get_node_or_null(name) if name == name.validate_node_name() else null
	if (holder is CollisionShape2D or holder is CollisionPolygon2D) and not holder.is_class(type) and holder.get_child_count() == 0:
		_tools.edit.remove_node(holder)
	if holder == null or not holder.is_class(type):
		holder = _tools._add_node(body, type, name)
	if not _tools.failed():
		for property: String in values:
			_tools.edit.set_property(holder, property, values[property])
