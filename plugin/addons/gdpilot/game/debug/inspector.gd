@tool
extends RefCounted
## Reads the variables of a stopped game, from inside it, where objects are still objects and not ids.

const Code := preload("../../generated/codes.gd")
const _LogTap := preload("../../core/log_tap.gd")
const Suggest := preload("../../core/suggest.gd")
const _Variables := preload("variables.gd")

const SCOPES: Array[String] = ["local", "member", "global", "constant"]

var _log_tap: _LogTap
var _variables: _Variables
var _stop: int = -1
## The latest result of each expression, for each frame.
var _evaluated: Dictionary[int, Dictionary] = {}


func _init(log_tap: _LogTap) -> void:
	_log_tap = log_tap


## An answer with a code is a failure.
func answer(question: String, about: Dictionary) -> Dictionary:
	if about.stop != _stop:
		_stop = about.stop
		_variables = _Variables.new(about.first_reference)
		_evaluated.clear()
	match question:
		"variables":
			return _list_variables(_scopes_of(about))
		"scopes":
			return _list_scopes(_scopes_of(about))
		"children":
			if _variables.knows(about.reference):
				return _variables.page(_variables.value_of(about.reference), about.offset, about.count)
			return _failure(Code.NOT_FOUND, "No variable of this stop has the reference %d." % about.reference)
		"expand":
			return _expand(_scopes_of(about)[about.scope], about)
		"evaluate":
			return _evaluate(_scopes_of(about), about)
	return {}


func _list_variables(scopes: Dictionary) -> Dictionary:
	var listed: Array[Dictionary] = []
	for scope: String in ["local", "member", "global"]:
		for name: String in scopes[scope]:
			var value: Variant = scopes[scope][name]
			listed.append(_variables.describe(name, value).merged({"scope": scope, "raw": _Variables.printed(value)}))
	return {"variables": listed}


func _list_scopes(scopes: Dictionary) -> Dictionary:
	var listed: Array[Dictionary] = []
	for scope: String in SCOPES:
		listed.append({"name": scope, "variables_reference": _variables.remember(scopes[scope]), "count": scopes[scope].size()})
	return {"scopes": listed}


func _expand(value: Variant, about: Dictionary) -> Dictionary:
	var walked: String = "The %s scope" % about.scope
	for step: String in about.path:
		var child: Array = _Variables.child(value, step)
		if child.is_empty():
			var names: Array = _Variables.names(value, 0, 1000)
			return _failure(Code.NOT_FOUND, '%s has no "%s".%s' % [walked, step, Suggest.sentence(step, names)])
		value = child[0]
		walked = step
	return _variables.page(value, about.offset, about.count)


func _evaluate(scopes: Dictionary, about: Dictionary) -> Dictionary:
	var names: Dictionary = _global_names(about.expression)
	for scope: String in ["global", "constant", "member", "local"]:
		names.merge(scopes[scope], true)
	var expression: Expression = Expression.new()
	if expression.parse(about.expression, names.keys()) != OK:
		return _failure(Code.SCRIPT_ERROR, "The expression does not parse: %s" % expression.get_error_text())
	var outcome: Array = []
	var base: Object = scopes.member.get("self", scopes.script)
	var raised: Array[Dictionary] = _log_tap.capture(
		func() -> void: outcome.append(expression.execute(names.values(), base, false))
	)
	if expression.has_execute_failed():
		return _failure(Code.SCRIPT_ERROR, "The expression failed: %s" % expression.get_error_text())
	for entry: Dictionary in raised:
		if entry.type == "Error":
			return _failure(Code.SCRIPT_ERROR, "The expression raised an error: %s" % _LogTap.describe(entry))
	scopes.evaluation[about.expression] = outcome[0]
	return _variables.describe(about.expression, outcome[0])


## The singletons and script classes that an expression mentions, none of which Expression knows by itself.
static func _global_names(expression: String) -> Dictionary:
	var found: Dictionary = {}
	for singleton: String in Engine.get_singleton_list():
		if singleton in expression:
			found[singleton] = Engine.get_singleton(singleton)
	for known: Dictionary in ProjectSettings.get_global_class_list():
		if str(known["class"]) in expression:
			found[str(known["class"])] = load(known.path)
	return found


## Maps each scope of a frame to its variables. The editor passes on what the engine's own protocol told it,
## which is the only source for self, and for the frames of another thread.
func _scopes_of(about: Dictionary) -> Dictionary:
	var scopes: Dictionary = {"local": {}, "member": {}, "global": {}, "constant": {}}
	if about.on_main_thread:
		_read_live_values(scopes, about.levels_below)
	for reported: Dictionary in about.reported:
		scopes[reported.scope][reported.name] = instance_from_id(reported.object_id) if reported.has("object_id") else reported.value
	scopes.script = load(about.file) if ResourceLoader.has_cached(about.file) else null
	var script: Script = scopes.script
	while script != null:
		var constants: Dictionary = script.get_script_constant_map()
		for name: String in constants:
			scopes.constant.get_or_add(name, constants[name])
		script = script.get_base_script()
	scopes.evaluation = _evaluated.get_or_add(about.levels_below, {})
	return scopes


## This call runs on top of the stopped frames, so a frame is counted from the bottom of the stack.
static func _read_live_values(scopes: Dictionary, levels_below: int) -> void:
	for trace: ScriptBacktrace in Engine.capture_script_backtraces(true):
		if trace.get_language_name() != "GDScript":
			continue
		var level: int = trace.get_frame_count() - 1 - levels_below
		for i: int in trace.get_local_variable_count(level):
			scopes.local[trace.get_local_variable_name(level, i)] = trace.get_local_variable_value(level, i)
		for i: int in trace.get_member_variable_count(level):
			scopes.member[trace.get_member_variable_name(level, i)] = trace.get_member_variable_value(level, i)


static func _failure(code: String, message: String) -> Dictionary:
	return {"code": code, "error": message}
