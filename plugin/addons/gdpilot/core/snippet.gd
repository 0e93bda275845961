@tool
extends RefCounted
## GDScript from an agent: one expression, or statements whose last line or `return` gives the value. It may await.
##
## Whatever goes wrong in it fails the handler's call, with the line. A loop that outlasts the time limit is ended.

const Code := preload("../generated/codes.gd")
const LogTap := preload("log_tap.gd")
const Source := preload("snippet_source.gd")
const Toolset := preload("toolset.gd")

## The function that the code becomes. An error is the snippet's if this is on its stack.
const FUNCTION: String = "__gdpilot_snippet"
const HEADER_LINES: int = 3
const WARNINGS: String = "debug/gdscript/warnings/"
## The engine raises this once a call such as hide() has run, if it stands where a value is wanted.
const NO_VALUE: String = 'Trying to get a return value of a method that returns "void"'
const HINT: String = "Correct the code and call again."

## What the code printed, and the warnings and engine errors it caused, in its last run: entries of the log tap.
var output: Array[Dictionary] = []
## What the code's bare member names refer to. It may be replaced between runs.
var base: Object

var _toolset: Toolset
var _log: LogTap
var _script: GDScript
var _values: Array
## The line of the script whose value is returned without the code saying so, or 0.
var _returned_line: int


## Compiles the code. It can use the members of [param on], which may be null, and each variable by its name.
func _init(toolset: Toolset, code: String, on: Object = null, variables: Dictionary = {}) -> void:
	_toolset = toolset
	_log = toolset._endpoint.log_tap
	_values = variables.values()
	base = on
	var source: Source = Source.new(code)
	if base != null:
		source.rebase(base, variables.keys())
	source.guard_loops()
	var parameters: String = ", ".join([Source.IN_TIME, Source.BASE] + variables.keys())
	var header: String = "@tool extends RefCounted\n%s\nfunc %s(%s):\n" % [_ignore_warnings(), FUNCTION, parameters]
	var last: int = source.last_statement()
	# This compiles only if the last statement is an expression.
	_compile(header + Source.indented(source.text().insert(last, "return "), source.indentation()))
	if _script != null:
		_returned_line = source.text().left(last).count("\n") + 1 + HEADER_LINES
		return
	var errors: Array[Dictionary] = _compile(header + Source.indented(source.text(), source.indentation()))
	if _script == null:
		toolset.fail(Code.SCRIPT_ERROR, _describe(errors[0]) if not errors.is_empty() else "The code does not compile.", HINT)


## Runs the code and returns its value. It can be run again.
func run(timeout_msec: int) -> Variant:
	if _script == null:
		return null
	var deadline: int = Time.get_ticks_msec() + timeout_msec
	var first_index: int = _log.next_index
	# Dropping the instance is what ends code that is still waiting when the time is up.
	var instance: RefCounted = _script.new()
	var outcome: Array = []
	var in_time: Callable = func() -> bool: return Time.get_ticks_msec() < deadline
	_finish(Callable(instance, FUNCTION).bindv([in_time, base] + _values), outcome)
	var finished: bool = await _toolset._until(func() -> bool: return not outcome.is_empty(), timeout_msec)
	_read_log(first_index, timeout_msec)
	if not finished:
		_time_out("The code was still waiting", timeout_msec)
	return outcome[0] if finished else null


static func _finish(function: Callable, outcome: Array) -> void:
	outcome.append(await function.call())


## A project may have turned warnings into errors, and the others would litter the editor's debugger.
static func _ignore_warnings() -> String:
	var names: PackedStringArray = []
	for setting: Dictionary in ProjectSettings.get_property_list():
		if setting.name.begins_with(WARNINGS) and setting.type == TYPE_INT:
			names.append('"%s"' % setting.name.trim_prefix(WARNINGS))
	return "@warning_ignore_start(%s)" % ", ".join(names)


## Sets _script if the text compiles, and returns the errors.
func _compile(text: String) -> Array[Dictionary]:
	var script: GDScript = GDScript.new()
	script.source_code = text + "\n"
	var first_index: int = _log.next_index
	_script = script if _reload(script) == OK else null
	var errors: Array[Dictionary] = _log.since(first_index).filter(func(entry: Dictionary) -> bool: return entry.get("in_script", false))
	for entry: Dictionary in errors:
		entry.claimed = true
	return errors


## A parse error stops a game in the debugger, unless it happens off the main thread.
static func _reload(script: GDScript) -> Error:
	if not EngineDebugger.is_active():
		return script.reload()
	var thread: Thread = Thread.new()
	thread.start(script.reload)
	while thread.is_alive():
		# A preload in the code may be waiting for the renderer, which runs on this thread.
		RenderingServer.force_sync()
		OS.delay_usec(50)
	return thread.wait_to_finish()


func _read_log(first_index: int, timeout_msec: int) -> void:
	output = []
	for entry: Dictionary in _log.since(first_index):
		var is_own: bool = entry.get("stack", []).any(func(frame: Dictionary) -> bool: return frame.function == FUNCTION)
		if not is_own or not entry.in_script:
			if is_own or not entry.has("stack"):
				output.append(entry)
			continue
		entry.claimed = true
		if entry.message.contains(Source.OVERDUE):
			_time_out("The loop at line %d was still running" % (entry.line - HEADER_LINES), timeout_msec)
		elif not (entry.message == NO_VALUE and _returned_line > 0 and entry.line >= _returned_line):
			_toolset.fail(Code.SCRIPT_ERROR, _with_causes(entry), HINT)


## "Node not found" says more than the null instance that follows from it.
func _with_causes(entry: Dictionary) -> String:
	var causes: Array[Dictionary] = output.filter(func(earlier: Dictionary) -> bool: return earlier.type == "Error")
	return _describe(entry) + ("" if causes.is_empty() else " Before that: " + causes[-1].message)


func _time_out(what: String, timeout_msec: int) -> void:
	var message: String = "%s after %d ms, and was stopped. What it had done by then stays done." % [what, timeout_msec]
	_toolset.fail(Code.TIMEOUT, message, "Make the code end sooner, or raise timeout_ms.")


static func _describe(entry: Dictionary) -> String:
	if entry.file.begins_with("res://"):
		return LogTap.describe(entry)
	return "Line %d: %s" % [maxi(entry.line - HEADER_LINES, 1), entry.message.replace(Source.BASE + ".", "")]
