@tool
extends RefCounted
## The Variant types that are made of named parts, and the packed arrays.

## The engine's least difference, and the least value of what must not be 0.
const EPSILON: float = 0.00001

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
	if identical(a, b):
		return true
	if _is_number(a) and _is_number(b):
		return a == b or ((a is float or b is float) and is_equal_approx(a, b))
	if _is_text(a) and _is_text(b):
		return str(a) == str(b)
	if is_list(a) and is_list(b):
		return _pairwise(a, b, same)
	if typeof(a) != typeof(b):
		return is_nothing(a) and is_nothing(b)
	if PARTS.has(typeof(a)):
		return _pairwise(split(a), split(b), same)
	return a is Dictionary and same(a.keys(), b.keys()) and same(a.values(), b.values())


## Whether a setter raised a number to [constant EPSILON], as it does a scale of 0. [method same] takes that for rounding.
static func is_raised(wanted: Variant, read: Variant) -> bool:
	if PARTS.has(typeof(read)) and typeof(wanted) == typeof(read):
		return not _pairwise(split(wanted), split(read), func(a: Variant, b: Variant) -> bool: return not is_raised(a, b))
	return wanted is float and read is float and is_equal_approx(read / EPSILON, 1.0) and not is_equal_approx(wanted / EPSILON, 1.0)


## Whether two values have the same type and content. NaN is identical to itself.
static func identical(a: Variant, b: Variant) -> bool:
	return is_same(a, b) or (typeof(a) == typeof(b) and a == b)


## Whether a caller's JSON is a form that the encoder gave. On the way, 1.0 becomes 1 and NaN becomes text.
static func same_form(form: Variant, sent: Variant) -> bool:
	if form is float and not is_finite(form):
		return str(form) == str(sent)
	if _is_number(form) and _is_number(sent):
		return form == sent or (form is float and PackedFloat32Array([sent])[0] == form)
	if form is Array and sent is Array:
		return _pairwise(form, sent, same_form)
	if form is Dictionary and sent is Dictionary:
		return sent.size() == form.size() and sent.has_all(form.keys()) and same_form(form.values(), values_at(sent, form.keys()))
	return identical(form, sent)


static func values_at(table: Dictionary, keys: Array) -> Array:
	return keys.map(func(key: Variant) -> Variant: return table[key])


static func is_list(value: Variant) -> bool:
	return typeof(value) >= TYPE_ARRAY


static func is_container(value: Variant) -> bool:
	return typeof(value) >= TYPE_DICTIONARY


static func is_nothing(value: Variant) -> bool:
	return typeof(value) == TYPE_NIL or (typeof(value) == TYPE_OBJECT and not is_instance_valid(value))


static func _pairwise(a: Variant, b: Variant, matches: Callable) -> bool:
	if a.size() != b.size():
		return false
	for i: int in a.size():
		if not matches.call(a[i], b[i]):
			return false
	return true


static func _is_number(value: Variant) -> bool:
	return value is float or value is int


static func _is_text(value: Variant) -> bool:
	return value is String or value is StringName or value is NodePath
