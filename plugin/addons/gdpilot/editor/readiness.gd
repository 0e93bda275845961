@tool
extends RefCounted
## Applies the catalog's readiness rules. They are applied here, as a call starts, so no cached state can refuse one.

const Catalog := preload("../generated/catalog.gd")
const Code := preload("../generated/codes.gd")
const EditorTree := preload("internals/editor_tree.gd")
const _Request := preload("../core/request.gd")

const MAX_WAIT_MSEC: int = 8000

var _files: EditorFileSystem = EditorInterface.get_resource_filesystem()
var _progress_dialog: Node = EditorTree.find_by_class("ProgressDialog")
var _reimporting: bool = false


func _init() -> void:
	_files.resources_reimporting.connect(_set_reimporting.bind(true).unbind(1))
	_files.resources_reimported.connect(_set_reimporting.bind(false).unbind(1))


static func is_write(rule: String) -> bool:
	return not Catalog.READINESS[rule].wait.is_empty()


static func can_wait(request: _Request) -> bool:
	return Time.get_ticks_msec() - request.arrived_msec < MAX_WAIT_MSEC


## The first of the catalog's states that holds, or ready.
func current() -> String:
	for state: String in Catalog.STATES:
		if holds(state):
			return state
	return "ready"


func holds(state: String) -> bool:
	match state:
		"importing":
			# Under a progress dialog, frames run from inside the editor's own save or import.
			return _reimporting or _files.is_scanning() or (_progress_dialog != null and _progress_dialog.visible)
		"playing":
			return EditorInterface.is_playing_scene()
	return EditorInterface.get_edited_scene_root() == null


## Whether a request should stay queued until a state has passed.
func holds_up(rule: String, request: _Request) -> bool:
	return can_wait(request) and Catalog.READINESS[rule].wait.any(holds)


## Fails the request and returns false if a state refuses it.
func admit(rule: String, request: _Request) -> bool:
	for state: String in Catalog.READINESS[rule].wait + Catalog.READINESS[rule].refuse:
		if holds(state):
			request.fail(Code.EDITOR_NOT_READY, Catalog.STATES[state].description, Catalog.STATES[state].hint)
			return false
	return true


func _set_reimporting(reimporting: bool) -> void:
	_reimporting = reimporting
