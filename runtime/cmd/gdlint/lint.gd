extends SceneTree
## Loads every script of the project and exits with 1 if any raises an error.

const WARNINGS: String = "debug/gdscript/warnings/"
const LEVEL_WARN: int = 1
const LEVEL_ERROR: int = 2


func _initialize() -> void:
	if OS.get_cmdline_user_args()[0] == "configure":
		quit(_configure())
		return
	var collector: Collector = Collector.new()
	OS.add_logger(collector)
	var count: int = _load_scripts("res://")
	OS.remove_logger(collector)
	for problem: String in collector.problems:
		print(problem)
	print("%d scripts checked, %d problems" % [count, collector.problems.size()])
	quit(0 if collector.problems.is_empty() else 1)


func _configure() -> Error:
	var overrides: ConfigFile = ConfigFile.new()
	for setting: Dictionary in ProjectSettings.get_property_list():
		var name: String = setting.name
		var warns: bool = name.begins_with(WARNINGS) and is_same(ProjectSettings.get_setting(name), LEVEL_WARN)
		if warns or name == WARNINGS + "untyped_declaration":
			overrides.set_value("debug", name.trim_prefix("debug/"), LEVEL_ERROR)
	overrides.set_value("debug", "gdscript/warnings/directory_rules", {"res://addons": 1})
	return overrides.save("res://override.cfg")


func _load_scripts(folder: String) -> int:
	var count: int = 0
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension() == "gd":
			load(folder.path_join(file))
			count += 1
	for below: String in DirAccess.get_directories_at(folder):
		count += _load_scripts(folder.path_join(below))
	return count


class Collector:
	extends Logger

	var problems: Dictionary[String, bool] = {}

	func _log_error(_function: String, file: String, line: int, code: String, rationale: String, _notify: bool, _type: int, _traces: Array[ScriptBacktrace]) -> void:
		problems["%s:%d: %s" % [file, line, rationale if rationale != "" else code]] = true
