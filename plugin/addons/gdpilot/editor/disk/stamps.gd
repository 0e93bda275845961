@tool
extends RefCounted
## Remembers how each file of the project looked when the editor last took it in.
##
## Godot reads file times in whole seconds. A file that was stamped within moments of its last change
## could change again unseen, so its content is compared until that moment has passed.

## FAT keeps times in steps of two seconds.
const RECENT_SECONDS: int = 2
const OWN_FOLDER: String = "res://addons/gdpilot"
## The editor writes these beside a file, and keeps them in step itself.
const COMPANIONS: PackedStringArray = ["uid", "import"]

static var _times: Dictionary[String, int] = {}
static var _hashes: Dictionary[String, String] = {}
static var _recent: Dictionary[String, bool] = {}
static var _folder_times: Dictionary[String, int] = {}
static var _recent_folders: Dictionary[String, bool] = {}


## Takes the project as it is now for what the editor knows.
static func reset() -> void:
	for memory: Dictionary in [_times, _hashes, _recent, _folder_times, _recent_folders]:
		memory.clear()
	_folder_times["res://"] = 0
	for path: String in changed():
		note(path)


## Records that the editor's copy of a file is the one on disk. With [param exact], a later change of
## its time alone does not count as a change.
static func note(path: String, exact: bool = false) -> void:
	if not FileAccess.file_exists(path):
		for memory: Dictionary in [_times, _hashes, _recent]:
			memory.erase(path)
		return
	var now: int = _now()
	_times[path] = FileAccess.get_modified_time(path)
	if absi(now - _times[path]) <= RECENT_SECONDS:
		_recent[path] = true
	if exact or _recent.has(path) or _hashes.has(path):
		_hashes[path] = FileAccess.get_md5(path)


## Makes a file count as changed until it is noted again.
static func spoil(path: String) -> void:
	_times[path] = -1
	_hashes.erase(path)


static func is_known(path: String) -> bool:
	return _times.has(path)


static func known() -> Array[String]:
	return _times.keys()


static func has_changed(path: String) -> bool:
	if not _times.has(path):
		return FileAccess.file_exists(path)
	var time: int = FileAccess.get_modified_time(path)
	if time == _times[path] and not _recent.has(path):
		return false
	var now: int = _now()
	if time == 0 or not _hashes.has(path) or FileAccess.get_md5(path) != _hashes[path]:
		return true
	_times[path] = time
	if absi(now - time) > RECENT_SECONDS:
		_recent.erase(path)
	else:
		_recent[path] = true
	return false


## Every file that was changed, removed or added. Only the folders that changed are listed again.
static func changed() -> PackedStringArray:
	var found: PackedStringArray = []
	for path: String in _times:
		if has_changed(path):
			found.append(path)
	for folder: String in _folder_times.keys():
		if _recent_folders.has(folder) or FileAccess.get_modified_time(folder) != _folder_times[folder]:
			_list_new(folder, found)
	return found


## Makes the next search list a new file again, if it is not noted before then.
static func postpone(path: String) -> void:
	_recent_folders[path.get_base_dir()] = true


## Whether the editor would list a path: it skips hidden names and folders marked with .gdignore.
static func is_tracked(path: String) -> bool:
	if path.contains("/.") or path.get_extension() in COMPANIONS:
		return false
	var folder: String = path.get_base_dir()
	while folder != "res://" and folder != "":
		if _is_skipped(folder):
			return false
		folder = folder.get_base_dir()
	return folder != ""


static func _list_new(folder: String, found: PackedStringArray) -> void:
	_recent_folders.erase(folder)
	var now: int = _now()
	var listing: DirAccess = DirAccess.open(folder)
	if listing == null:
		_folder_times.erase(folder)
		return
	_folder_times[folder] = FileAccess.get_modified_time(folder)
	if absi(now - _folder_times[folder]) <= RECENT_SECONDS:
		_recent_folders[folder] = true
	for file: String in listing.get_files():
		var path: String = folder.path_join(file)
		if not _times.has(path) and not file.begins_with(".") and not file.get_extension() in COMPANIONS:
			found.append(path)
	for name: String in listing.get_directories():
		var below: String = folder.path_join(name)
		# A linked folder may lead out of the project, or back into it for ever.
		if not _folder_times.has(below) and not name.begins_with(".") and not listing.is_link(name) and not _is_skipped(below):
			_list_new(below, found)


static func _is_skipped(folder: String) -> bool:
	return folder == OWN_FOLDER or FileAccess.file_exists(folder + "/.gdignore") or FileAccess.file_exists(folder + "/project.godot")


static func _now() -> int:
	return int(Time.get_unix_time_from_system())
