@tool
extends RefCounted
## One run of an agent's code. The code asks, in every loop and function, whether it may go on.

const _LogTap := preload("../../core/log_tap.gd")
const Nodes := preload("../../core/nodes.gd")

enum _Stop { NONE, TIME, OUTPUT }

## The runs that are under way or were stopped. Code that outlives a finished run, such as a connected lambda, is left alone.
static var _watched: Dictionary[int, RefCounted] = {}

var finished: bool = false
var returned: Variant
var stopped: _Stop = _Stop.NONE
## Where the run's entries start in the log.
var first_index: int

var _deadline_msec: int
var _log: _LogTap


func _init(log_tap: _LogTap) -> void:
	_log = log_tap


static func may_go_on(id: int) -> bool:
	return not _watched.has(id) or _watched[id]._within_limits()


static func find_node(path: NodePath) -> Node:
	var root: Node = EditorInterface.get_edited_scene_root()
	return Nodes.find(root, path) if root != null else null


## The statement that ends a function of the code once the run is past a limit.
func check() -> String:
	return "assert(_GdpilotRun.may_go_on(%d))" % get_instance_id()


func start(script: GDScript, entry: String, timeout_msec: int) -> void:
	_watched[get_instance_id()] = self
	_deadline_msec = Time.get_ticks_msec() + timeout_msec
	first_index = _log.next_index
	var instance: RefCounted = script.new()
	returned = await instance.call(entry)
	finished = true
	_watched.erase(get_instance_id())


func _within_limits() -> bool:
	if stopped == _Stop.NONE and Time.get_ticks_msec() > _deadline_msec:
		stopped = _Stop.TIME
	elif stopped == _Stop.NONE and _log.next_index - first_index > _LogTap.KEPT_ENTRIES:
		stopped = _Stop.OUTPUT
	return stopped == _Stop.NONE
