@tool
extends EditorPlugin
## Writes a line for each frame that took over a millisecond, sleep and drawing aside, and for each change of focus.

# With WRITE alone, the editor would keep the lines in a temporary file until it is closed.
var _log := FileAccess.open("res://.frames", FileAccess.WRITE_READ)
var _start_usec := 0


func _enter_tree():
	process_priority = 1 << 30
	get_tree().process_frame.connect(func(): _start_usec = Time.get_ticks_usec())
	EditorInterface.get_resource_filesystem().sources_changed.connect(_note.bind("ready").unbind(1))


func _notification(what):
	if what == NOTIFICATION_APPLICATION_FOCUS_IN:
		_note("focused")
	elif what == NOTIFICATION_APPLICATION_FOCUS_OUT:
		_note("unfocused")


func _process(_delta):
	_end_frame.call_deferred()


func _end_frame():
	var msec := (Time.get_ticks_usec() - _start_usec) / 1000.0
	if msec > 1.0 and _start_usec > 0:
		_note(str(msec))


func _note(line):
	_log.store_line(line)
	_log.flush()
