@tool
extends Tree
## The most recent calls, newest first, each with its outcome and time.

const KEPT_CALLS: int = 50

var _calls: Array = []


func _init() -> void:
	name = "Activity"
	columns = 2
	hide_root = true
	hide_folding = true
	column_titles_visible = true
	select_mode = SELECT_ROW
	size_flags_vertical = SIZE_EXPAND_FILL
	custom_minimum_size.y = 140 * EditorInterface.get_editor_scale()
	set_column_title(0, "Recent calls")
	set_column_title_alignment(0, HORIZONTAL_ALIGNMENT_LEFT)
	set_column_clip_content(0, true)
	set_column_title(1, "ms")
	set_column_expand(1, false)
	set_column_custom_minimum_width(1, int(64 * EditorInterface.get_editor_scale()))
	visibility_changed.connect(_show_calls)


func add_calls(calls: Array) -> void:
	_calls = (_calls + calls).slice(-KEPT_CALLS)
	_show_calls()


## An unseen dock does no work while an agent sends thousands of calls.
func _show_calls() -> void:
	if not is_visible_in_tree() or DisplayServer.get_name() == "headless":
		return
	clear()
	var root: TreeItem = create_item()
	for finished: Dictionary in _calls:
		var succeeded: bool = finished.code == ""
		var row: TreeItem = create_item(root, 0)
		row.set_icon(0, get_theme_icon(&"StatusSuccess" if succeeded else &"StatusError", &"EditorIcons"))
		row.set_text(0, finished.tool if succeeded else "%s: %s" % [finished.tool, finished.code])
		row.set_tooltip_text(0, "%s\nfrom %s" % [row.get_text(0), finished.client])
		row.set_text(1, String.num(finished.ms, 1 if finished.ms < 100 else 0))
		row.set_text_alignment(1, HORIZONTAL_ALIGNMENT_RIGHT)
