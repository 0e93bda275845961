@tool
extends RefCounted
## Fits collision shapes to points. Each result has the shape and the transform that places it.

## A flat mesh still gets a shape that can be hit.
const LEAST_THICKNESS: float = 0.01


static func rect_around(points: PackedVector2Array) -> Rect2:
	var rect: Rect2 = Rect2(points[0], Vector2.ZERO)
	for point: Vector2 in points:
		rect = rect.expand(point)
	return rect


static func box_around(points: PackedVector3Array) -> AABB:
	var box: AABB = AABB(points[0], Vector3.ZERO)
	for point: Vector3 in points:
		box = box.expand(point)
	return box


static func fit_2d(points: PackedVector2Array, kind: String) -> Dictionary:
	var rect: Rect2 = rect_around(points)
	var size: Vector2 = rect.size.maxf(LEAST_THICKNESS)
	var placement: Transform2D = Transform2D(0.0, rect.get_center())
	var shape: Shape2D
	match kind:
		"box":
			shape = RectangleShape2D.new()
			shape.size = size
		"round":
			shape = CircleShape2D.new()
			shape.radius = maxf(size.x, size.y) / 2.0
		"capsule":
			shape = CapsuleShape2D.new()
			shape.height = maxf(size.x, size.y)
			shape.radius = minf(size.x, size.y) / 2.0
			placement = Transform2D(PI / 2.0 if size.x > size.y else 0.0, rect.get_center())
		_:
			shape = ConvexPolygonShape2D.new()
			shape.points = Geometry2D.convex_hull(points).slice(0, -1)
			placement = Transform2D.IDENTITY
	return {"shape": shape, "transform": placement}


## [param faces] has three points for each triangle.
static func fit_3d(faces: PackedVector3Array, kind: String) -> Dictionary:
	var box: AABB = box_around(faces)
	var size: Vector3 = box.size.maxf(LEAST_THICKNESS)
	var longest: int = Vector3.AXIS_Y if size.y >= maxf(size.x, size.z) else size.max_axis_index()
	var placement: Transform3D = Transform3D(Basis.IDENTITY, box.get_center() if kind not in ["convex", "exact"] else Vector3.ZERO)
	var shape: Shape3D
	match kind:
		"box":
			shape = BoxShape3D.new()
			shape.size = size
		"round":
			shape = SphereShape3D.new()
			shape.radius = size[longest] / 2.0
		"capsule":
			shape = CapsuleShape3D.new()
			shape.height = size[longest]
			shape.radius = maxf(size[(longest + 1) % 3], size[(longest + 2) % 3]) / 2.0
			placement.basis = Basis(Quaternion(Vector3.UP, Basis.IDENTITY[longest]))
		"convex":
			shape = _mesh_of(faces).create_convex_shape()
		_:
			shape = ConcavePolygonShape3D.new()
			shape.set_faces(faces)
	return {"shape": shape, "transform": placement}


static func _mesh_of(faces: PackedVector3Array) -> ArrayMesh:
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = faces
	var mesh: ArrayMesh = ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return mesh
