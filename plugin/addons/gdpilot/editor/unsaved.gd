@tool
extends RefCounted
## What the editor holds that is not on disk yet.

const SceneTabs := preload("internals/scene_tabs.gd")
const ScriptTabs := preload("internals/script_tabs.gd")


## The roots of the open scenes with unsaved edits. One that was never saved has an empty scene_file_path.
static func scene_roots() -> Array[Node]:
	return SceneTabs.modified_roots()


## The paths of those scenes.
static func scenes() -> PackedStringArray:
	return PackedStringArray(scene_roots().map(func(root: Node) -> String: return root.scene_file_path))


## The unsaved text in the script editor's tabs, by path.
static func texts() -> Dictionary[String, String]:
	var found: Dictionary[String, String] = {}
	var tabs: Dictionary[String, CodeEdit] = ScriptTabs.by_path()
	for path: String in tabs:
		if tabs[path].get_version() != tabs[path].get_saved_version() and not _is_on_disk(path, tabs[path].text):
			found[path] = tabs[path].text
	return found


## The paths of the scripts and text files with unsaved text.
static func scripts() -> PackedStringArray:
	return PackedStringArray(texts().keys())


## Whether a resource file was edited in the inspector. The editor writes it with the next scene that it saves.
static func is_edited_resource(path: String) -> bool:
	var resource: Resource = ResourceLoader.get_cached_ref(path) if path.get_extension() in ["tres", "res"] else null
	return resource != null and EditorInterface.is_object_edited(resource)


## Those of the paths that have unsaved changes of any kind.
static func among(paths: PackedStringArray) -> PackedStringArray:
	var in_tabs: PackedStringArray = scenes() + scripts()
	return PackedStringArray(Array(paths).filter(func(path: String) -> bool: return path in in_tabs or is_edited_resource(path)))


## The editor adds a last line break by itself, and a tab that differs in nothing else holds no one's work.
static func _is_on_disk(path: String, text: String) -> bool:
	return FileAccess.file_exists(path) and FileAccess.get_file_as_string(path).replace("\r\n", "\n").rstrip("\n") == text.rstrip("\n")
