@tool
extends RefCounted
## Compares a value of the game with one that the caller expects, which is read as the same type.

const Code := preload("../generated/codes.gd")
const Compounds := preload("../core/values/compounds.gd")
const Enums := preload("enums.gd")
const Literals := preload("../core/values/literals.gd")
const Slots := preload("../core/values/slots.gd")
const _Toolset := preload("../core/toolset.gd")

const SYMBOLS: Dictionary[String, String] = {"eq": "==", "ne": "!=", "gt": ">", "gte": ">=", "lt": "<", "lte": "<="}
const VECTORS: Array[int] = [TYPE_VECTOR2, TYPE_VECTOR2I, TYPE_VECTOR3, TYPE_VECTOR3I, TYPE_VECTOR4, TYPE_VECTOR4I]


## Whether "actual operator expected" is true. Equality allows for float rounding, and an order holds for a vector
## if it holds for every part. A comparison that makes no sense fails the handler's call.
## [param slot] is the property that the value came from, if any; with it an enum can be expected by name.
static func holds(toolset: _Toolset, actual: Variant, operator: String, expected: Variant, slot: Dictionary = {}) -> bool:
	var symbol: String = SYMBOLS.get(operator, operator)
	if not SYMBOLS.values().has(symbol):
		var known: String = ", ".join(SYMBOLS.keys() + SYMBOLS.values())
		toolset.fail(Code.INVALID_ARGUMENT, "There is no operator %s. The operators: %s." % [operator.left(100), known])
		return false
	var is_equality: bool = symbol in ["==", "!="]
	# A value that is not there yet is unequal to everything and in no order, so a wait for it goes on.
	if _is_nothing(actual) or expected == null:
		var both: bool = _is_nothing(actual) and (expected == null or is_same(expected, "null"))
		return is_equality and both == (symbol == "==")
	if actual is Object and is_same(expected, "null"):
		return symbol == "!="
	if actual is Object or actual is Array or actual is Dictionary:
		actual = toolset._encode(actual)
	var wanted: Variant = toolset._decode(expected, _slot_for(actual, expected, slot))
	if toolset.failed():
		return false
	if is_equality:
		return _equal(actual, wanted) == (symbol == "==")
	if typeof(actual) in VECTORS:
		var parts: Array = Compounds.split(wanted)
		return range(parts.size()).all(func(i: int) -> bool: return _in_order(actual[i], symbol, parts[i]))
	if actual is int or actual is float or actual is String:
		return _in_order(actual, symbol, wanted)
	toolset.fail(Code.INVALID_ARGUMENT, "A %s has no order, so %s cannot compare it." % [type_string(typeof(actual)), operator])
	return false


## What GDScript's `if` makes of a value.
static func is_true(value: Variant) -> bool:
	return not _is_nothing(value) and not not value


static func _is_nothing(value: Variant) -> bool:
	return typeof(value) == TYPE_NIL or (typeof(value) == TYPE_OBJECT and not is_instance_valid(value))


static func _slot_for(actual: Variant, expected: Variant, slot: Dictionary) -> Dictionary:
	const NAME: String = "The expected value"
	var read: Variant = Literals.parse(expected) if expected is String else expected
	if actual is int and read is String and slot.get("type") == TYPE_INT:
		return Enums.with_options(slot, read)
	return Slots.of_type(TYPE_FLOAT if actual is int and read is float else typeof(actual), NAME)


## JSON objects have no order of keys.
static func _equal(a: Variant, b: Variant) -> bool:
	if a is Dictionary and b is Dictionary:
		return a.size() == b.size() and a.keys().all(func(key: Variant) -> bool: return b.has(key) and _equal(a[key], b[key]))
	if a is Array and b is Array:
		return a.size() == b.size() and range(a.size()).all(func(i: int) -> bool: return _equal(a[i], b[i]))
	return Compounds.same(a, b)


static func _in_order(a: Variant, symbol: String, b: Variant) -> bool:
	if Compounds.same(a, b):
		return symbol.ends_with("=")
	return a < b if symbol.begins_with("<") else a > b
