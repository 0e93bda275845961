@tool
extends RefCounted
## The Variant types that are made of named parts, and the packed arrays.

## For each type: the type of its parts, then their names.
const PARTS: Dictionary[int, Array] = {
	TYPE_VECTOR2: [TYPE_FLOAT, ["x", "y"]],
	TYPE_VECTOR2I: [TYPE_INT, ["x", "y"]],
	TYPE_VECTOR3: [TYPE_FLOAT, ["x", "y", "z"]],
	TYPE_VECTOR3I: [TYPE_INT, ["x", "y", "z"]],
	TYPE_VECTOR4: [TYPE_FLOAT, ["x", "y", "z", "w"]],
	TYPE_VECTOR4I: [TYPE_INT, ["x", "y", "z", "w"]],
	TYPE_RECT2: [TYPE_FLOAT, ["x", "y", "w", "h"]],
	TYPE_RECT2I: [TYPE_INT, ["x", "y", "w", "h"]],
	TYPE_COLOR: [TYPE_FLOAT, ["r", "g", "b", "a"]],
	TYPE_PLANE: [TYPE_FLOAT, ["x", "y", "z", "d"]],
	TYPE_QUATERNION: [TYPE_FLOAT, ["x", "y", "z", "w"]],
	TYPE_AABB: [TYPE_VECTOR3, ["position", "size"]],
	TYPE_BASIS: [TYPE_VECTOR3, ["x", "y", "z"]],
	TYPE_TRANSFORM2D: [TYPE_VECTOR2, ["x", "y", "origin"]],
	TYPE_TRANSFORM3D: [TYPE_VECTOR3, ["x", "y", "z", "origin"]],
	TYPE_PROJECTION: [TYPE_VECTOR4, ["x", "y", "z", "w"]],
}

const PACKED_ELEMENTS: Dictionary[int, int] = {
	TYPE_PACKED_BYTE_ARRAY: TYPE_INT,
	TYPE_PACKED_INT32_ARRAY: TYPE_INT,
	TYPE_PACKED_INT64_ARRAY: TYPE_INT,
	TYPE_PACKED_FLOAT32_ARRAY: TYPE_FLOAT,
	TYPE_PACKED_FLOAT64_ARRAY: TYPE_FLOAT,
	TYPE_PACKED_STRING_ARRAY: TYPE_STRING,
	TYPE_PACKED_VECTOR2_ARRAY: TYPE_VECTOR2,
	TYPE_PACKED_VECTOR3_ARRAY: TYPE_VECTOR3,
	TYPE_PACKED_VECTOR4_ARRAY: TYPE_VECTOR4,
	TYPE_PACKED_COLOR_ARRAY: TYPE_COLOR,
}


static func split(value: Variant) -> Array:
	match typeof(value):
		TYPE_RECT2, TYPE_RECT2I:
			return [value.position.x, value.position.y, value.size.x, value.size.y]
		TYPE_TRANSFORM3D:
			return [value.basis.x, value.basis.y, value.basis.z, value.origin]
	return PARTS[typeof(value)][1].map(func(part: String) -> Variant: return value[part])


static func join(type: int, parts: Array) -> Variant:
	match type:
		TYPE_RECT2:
			return Rect2(parts[0], parts[1], parts[2], parts[3])
		TYPE_RECT2I:
			return Rect2i(parts[0], parts[1], parts[2], parts[3])
		TYPE_TRANSFORM3D:
			return Transform3D(parts[0], parts[1], parts[2], parts[3])
	var value: Variant = type_convert(null, type)
	for i: int in parts.size():
		value[PARTS[type][1][i]] = parts[i]
	return value


## Whether a value read back is the one that was set, but for float rounding and equivalent forms.
static func same(a: Variant, b: Variant) -> bool:
	if (a is float or a is int) and (b is float or b is int):
		return a == b or ((a is float or b is float) and (is_equal_approx(a, b) or (is_nan(a) and is_nan(b))))
	if _is_text(a) and _is_text(b):
		return str(a) == str(b)
	if _is_list(a) and _is_list(b):
		return a.size() == b.size() and range(a.size()).all(func(i: int) -> bool: return same(a[i], b[i]))
	if typeof(a) != typeof(b):
		return _is_nothing(a) and _is_nothing(b)
	if PARTS.has(typeof(a)):
		return a == b or same(split(a), split(b))
	return same(a.keys(), b.keys()) and same(a.values(), b.values()) if a is Dictionary else a == b


static func _is_text(value: Variant) -> bool:
	return value is String or value is StringName or value is NodePath


static func _is_list(value: Variant) -> bool:
	return typeof(value) >= TYPE_ARRAY


static func _is_nothing(value: Variant) -> bool:
	return typeof(value) == TYPE_NIL or (typeof(value) == TYPE_OBJECT and not is_instance_valid(value))
