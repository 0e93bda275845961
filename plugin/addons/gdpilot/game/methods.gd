@tool
extends RefCounted
## Which methods an agent may call on a node, and with what. The lists guard against accidents; they are no sandbox.

const Code := preload("../generated/codes.gd")
const Enums := preload("enums.gd")
const Literals := preload("../core/values/literals.gd")
const Suggest := preload("../core/suggest.gd")
const _Toolset := preload("../core/toolset.gd")

const READING: Array[String] = ["get", "get_*", "has_*", "is_*", "can_*", "find_*", "to_*"]
## These free nodes, swap their code, or reach any other method by its name.
const BLOCKED: Array[String] = [
	"free", "queue_free", "replace_by", "set_script",
	"call", "callv", "call_deferred", "call_deferred_thread_group", "call_thread_safe", "propagate_call", "rpc", "rpc_id",
	"set", "set_indexed", "set_deferred", "set_deferred_thread_group", "set_thread_safe",
	"emit_signal", "connect", "notification", "propagate_notification", "notify_deferred_thread_group", "notify_thread_safe",
]
const SETTING: String = "gdpilot/runtime/extra_methods"
const VARIABLES: Array[String] = ["GDPILOT_EXTRA_METHODS", "GODOT_MCP_BRIDGE_EXTRA_METHODS"]


## Returns the arguments in the types that the method declares, or fails the call.
static func prepare(toolset: _Toolset, node: Node, method: String, arguments: Array) -> Array:
	var declared: Dictionary[String, Dictionary] = {}
	for entry: Dictionary in node.get_method_list():
		declared[entry.name] = entry
	if method in BLOCKED:
		var hint: String = "Call delete_runtime_node or update_runtime_node_property, if one of them does the job."
		toolset.fail(Code.NOT_ALLOWED, "%s is on the block-list, which no setting overrides." % method, hint)
	elif not declared.has(method):
		var nearest: String = Suggest.sentence(method, declared.keys())
		toolset.fail(Code.NOT_FOUND, "%s has no method %s.%s" % [node.name, method.left(100), nearest])
	elif not _allowed().any(func(pattern: String) -> bool: return method.match(pattern.strip_edges())):
		var hint: String = "Add it to the project setting %s, or to the game's %s, and restart the game." % [SETTING, VARIABLES[0]]
		toolset.fail(Code.NOT_ALLOWED, "%s is not on the allow-list, which holds only reading methods by default." % method, hint)
	else:
		return _convert(toolset, declared[method], arguments)
	return []


static func _allowed() -> Array:
	var setting: Variant = ProjectSettings.get_setting(SETTING, "")
	var lists: Array = VARIABLES.map(OS.get_environment) + ([setting] if setting is String else Array(setting))
	return READING + Array(",".join(lists).split(",", false))


static func _convert(toolset: _Toolset, method: Dictionary, arguments: Array) -> Array:
	var slots: Array = method.args
	var too_many: bool = arguments.size() > slots.size() and not method.flags & METHOD_FLAG_VARARG
	if too_many or arguments.size() < slots.size() - method.default_args.size():
		toolset.fail(Code.INVALID_ARGUMENT, "%s cannot take %d arguments." % [_signature(method), arguments.size()])
		return []
	var values: Array = []
	for i: int in arguments.size():
		var slot: Dictionary = _with_model(slots[i]) if i < slots.size() else {"name": "An argument", "type": TYPE_NIL}
		values.append(toolset._decode(arguments[i], Enums.with_options(slot, arguments[i])))
	return values


## The decoder takes a container's element types from a model, and a parameter names them in its hint.
static func _with_model(slot: Dictionary) -> Dictionary:
	var types: Array = Array(slot.hint_string.split(";")).map(_element_type)
	if slot.hint == PROPERTY_HINT_ARRAY_TYPE:
		return slot.merged({"current": Array([], types[0][0], types[0][1], types[0][2])})
	if slot.hint == PROPERTY_HINT_DICTIONARY_TYPE:
		return slot.merged({"current": Dictionary({}, types[0][0], types[0][1], types[0][2], types[1][0], types[1][1], types[1][2])})
	return slot


## The Variant type, engine class and script that a type's name stands for.
static func _element_type(name: String) -> Array:
	if ClassDB.class_exists(name):
		return [TYPE_OBJECT, StringName(name), null]
	for entry: Dictionary in ProjectSettings.get_global_class_list():
		if entry["class"] == name:
			return [TYPE_OBJECT, load(entry.path).get_instance_base_type(), load(entry.path)]
	var is_enum: bool = name.contains(".")
	return [TYPE_INT if is_enum else Literals.type_by_name(name), &"", null]


static func _signature(method: Dictionary) -> String:
	var parameters: PackedStringArray = []
	for slot: Dictionary in method.args:
		var optional: bool = parameters.size() >= method.args.size() - method.default_args.size()
		parameters.append("%s%s: %s" % [slot.name, "?" if optional else "", type_string(slot.type) if slot.type else "Variant"])
	return "%s(%s)" % [method.name, ", ".join(parameters)]
