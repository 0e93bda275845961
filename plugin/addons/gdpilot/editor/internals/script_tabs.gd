@tool
extends RefCounted
## The script editor's tabs.


## The text box of each open script and text file. Built-in scripts are left out: they belong to their scene.
static func by_path() -> Dictionary[String, CodeEdit]:
	var found: Dictionary[String, CodeEdit] = {}
	var scripts: Array[Script] = EditorInterface.get_script_editor().get_open_scripts()
	for tab: ScriptEditorBase in EditorInterface.get_script_editor().get_open_script_editors():
		var path: String = scripts.pop_front().resource_path if tab.is_class("ScriptTextEditor") else _listed_path(tab)
		if path.begins_with("res://") and not path.contains("::"):
			found[path] = tab.get_base_editor()
	return found


## Puts a file's new text in its tab, as one step that the user can undo.
static func show_saved_text(box: CodeEdit, path: String) -> void:
	var text: String = FileAccess.get_file_as_string(path).replace("\r\n", "\n")
	if box.text != text:
		var caret: Vector2i = Vector2i(box.get_caret_column(), box.get_caret_line())
		var scroll: float = box.scroll_vertical
		box.text = text
		box.set_caret_line(caret.y)
		box.set_caret_column(caret.x)
		if box.is_visible_in_tree():
			box.scroll_vertical = scroll
	box.tag_saved_version()
	var resource: Resource = ResourceLoader.get_cached_ref(path)
	if resource != null:
		# The tab then takes the file's time, and does not ask about the change when the window gets focus.
		EditorInterface.get_base_control().get_parent().emit_signal("resource_saved", resource)


## A text file's tab is known only by its tooltip in the list of open files.
static func _listed_path(tab: ScriptEditorBase) -> String:
	for list: ItemList in EditorInterface.get_script_editor().find_children("*", "ItemList", true, false):
		for i: int in list.item_count:
			if is_same(list.get_item_metadata(i), tab.get_index()) and list.get_item_tooltip(i).begins_with("res://"):
				return list.get_item_tooltip(i)
	return ""
