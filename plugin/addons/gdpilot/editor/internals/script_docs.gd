@tool
extends RefCounted
## An editor with a window and no cache of script docs compiles every script on a thread once its first scan ends.
## It can crash if the main thread loads a script meanwhile that shares a dependency, as handlers do on first use.

const CACHE_FILE: String = "editor_script_doc_cache.res"


static func is_cached() -> bool:
	return FileAccess.file_exists(EditorInterface.get_editor_paths().get_project_settings_dir().path_join(CACHE_FILE))


## Leaves that thread nothing to compile in a folder. The engine keeps a script once it is loaded.
static func compile_ahead(folder: String) -> void:
	for entry: String in ResourceLoader.list_directory(folder):
		if entry.ends_with("/"):
			compile_ahead(folder.path_join(entry))
		elif entry.get_extension() == "gd":
			load(folder.path_join(entry))
