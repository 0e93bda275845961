@tool
extends Logger
## Keeps the recent output and errors of this process. The engine calls it from any thread.
##
## An entry has index, type (Error, Warning or Info) and message; errors add file, line, stack and in_script.

const KEPT_ENTRIES: int = 2000
const KEPT_CHARACTERS: int = 8000

## The index that the next entry gets.
var next_index: int = 0

var _entries: Array[Dictionary] = []
var _captures: Array[Array] = []
var _lock: Mutex = Mutex.new()


static func describe(entry: Dictionary) -> String:
	if entry.get("file", "") == "":
		return entry.message
	return "%s (%s:%d)" % [entry.message, entry.file, entry.line]


## Returns the kept entries from an index on.
func since(index: int) -> Array[Dictionary]:
	_lock.lock()
	var found: Array[Dictionary] = _entries.slice(maxi(_entries.size() - (next_index - index), 0))
	_lock.unlock()
	return found


## Runs an action that is expected to raise errors, and returns them instead of keeping them.
func capture(action: Callable) -> Array[Dictionary]:
	var raised: Array[Dictionary] = []
	_captures.push_back(raised)
	action.call()
	_captures.pop_back()
	return raised


func clear() -> void:
	_lock.lock()
	_entries.clear()
	_lock.unlock()


func _log_message(message: String, error: bool) -> void:
	_keep({"type": "Error" if error else "Info", "message": message.trim_suffix("\n").left(KEPT_CHARACTERS)})


func _log_error(
	_function: String,
	file: String,
	line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	error_type: int,
	script_backtraces: Array[ScriptBacktrace],
) -> void:
	var stack: Array[Dictionary] = []
	for trace: ScriptBacktrace in script_backtraces:
		for i: int in trace.get_frame_count():
			stack.append({"file": trace.get_frame_file(i), "line": trace.get_frame_line(i), "function": trace.get_frame_function(i)})
	# The engine's own source line helps nobody who has a script line to look at.
	var from_engine: bool = error_type != ERROR_TYPE_SCRIPT and error_type != ERROR_TYPE_SHADER and not stack.is_empty()
	var entry: Dictionary = {
		"type": "Warning" if error_type == ERROR_TYPE_WARNING else "Error",
		"message": (rationale if rationale != "" else code).left(KEPT_CHARACTERS),
		"file": stack[0].file if from_engine else file,
		"line": stack[0].line if from_engine else line,
		"stack": stack,
		"in_script": error_type == ERROR_TYPE_SCRIPT,
	}
	if OS.get_thread_caller_id() == OS.get_main_thread_id() and not _captures.is_empty():
		_captures[-1].append(entry)
	else:
		_keep(entry)


func _keep(entry: Dictionary) -> void:
	_lock.lock()
	entry.index = next_index
	next_index += 1
	_entries.append(entry)
	if _entries.size() > KEPT_ENTRIES:
		_entries.pop_front()
	_lock.unlock()
