@tool
extends RefCounted
## The tabs of the open scenes. Their titles are the only place where the editor says which are unsaved.

const EditorTree := preload("editor_tree.gd")

const UNSAVED_MARK: String = "(*)"

static var _bar: TabBar


## Where the tabs cannot be read, every scene counts as modified, so that nothing is discarded.
static func modified_roots() -> Array[Node]:
	var roots: Array[Node] = EditorInterface.get_open_scene_roots()
	if not is_instance_valid(_bar):
		var tabs: Node = EditorTree.find_by_class("EditorSceneTabs")
		_bar = tabs.find_children("*", "TabBar", true, false).front() if tabs != null else null
	if _bar == null:
		return roots
	refresh_titles()
	# A tab with no root has no icon, and is not among the roots.
	var tabs_with_roots: Array = range(_bar.tab_count).filter(func(tab: int) -> bool: return _bar.get_tab_icon(tab) != null)
	if tabs_with_roots.size() != roots.size():
		return roots
	var modified: Array[Node] = []
	for i: int in roots.size():
		if _bar.get_tab_title(tabs_with_roots[i]).ends_with(UNSAVED_MARK) or roots[i].scene_file_path == "":
			modified.append(roots[i])
	return modified


## The editor updates the titles once a frame, and many calls fit in a frame.
static func refresh_titles() -> void:
	EditorInterface.get_base_control().get_parent().notification(Node.NOTIFICATION_PROCESS)
