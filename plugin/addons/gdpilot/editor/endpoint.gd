@tool
extends "../core/endpoint.gd"
## The editor's end of the link. It adds readiness, the undo history and the pace of frames.

const Edit := preload("edit.gd")
const Pacer := preload("../core/pacer.gd")
const Readiness := preload("readiness.gd")
const Table := preload("../generated/editor_tools.gd")

var plugin: EditorPlugin
var states: Readiness = Readiness.new()

var _pacer: Pacer = Pacer.new()
var _writing: bool = false
var _last_readiness: String


func _ready() -> void:
	set_process(false)
	var slug: String = RegEx.create_from_string(r"[^\p{L}\p{N}_]+").sub(link.hello.name, "-", true).to_lower()
	link.hello.role = "editor"
	link.hello.session = "%s@%s" % [slug if slug != "" else "project", Crypto.new().generate_random_bytes(8).hex_encode()]
	link.linked.connect(send_event.bind("readiness"))
	link.received.connect(_pacer.note_call.unbind(1))
	_start_services("editor/services")
	# The editor reopens the last session's scenes when its first scan ends.
	var files: EditorFileSystem = EditorInterface.get_resource_filesystem()
	if files.is_scanning():
		await files.sources_changed
	set_process(true)


func _exit_tree() -> void:
	_pacer.restore()


func _process(_delta: float) -> void:
	pump()
	_pacer.update()
	if link.is_linked() and readiness() != _last_readiness:
		_last_readiness = readiness()
		send_event("readiness")


func readiness() -> String:
	return states.current()


func _table() -> GDScript:
	return Table


## Writes run one at a time, even those that span frames. Reads always pass.
func _must_wait(request: Request) -> bool:
	return Readiness.is_write(_rule_of(request)) and (_writing or states.holds_up(_rule_of(request), request))


func _execute(request: Request) -> Dictionary:
	var rule: String = _rule_of(request)
	if not states.admit(rule, request):
		return {}
	if not Readiness.is_write(rule):
		return await _run_checked(request)
	_writing = true
	var edit: Edit = Edit.new(request.tool.capitalize()) if Table.TOOLS[request.tool].undoable else null
	var result: Dictionary = await _run_checked(request, {"edit": edit})
	if edit != null:
		edit.finish(request.failure.is_empty())
	_writing = false
	return result


func _rule_of(request: Request) -> String:
	return request.args.rule if request.tool == "await_readiness" else Table.TOOLS[request.tool].readiness
