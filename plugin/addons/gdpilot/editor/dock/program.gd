@tool
extends RefCounted
## Runs the gdpilot program, for what the dock must do while no backend is there to ask.

const _Link := preload("../../core/link.gd")

const NOT_FOUND: String = "gdpilot was not found. Put it on PATH, or run `gdpilot install` on this project once."


## `gdpilot install` notes where the program is.
static func path() -> String:
	var note: String = _Link.home_folder().path_join("executable")
	var noted: String = FileAccess.get_file_as_string(note) if FileAccess.file_exists(note) else ""
	return noted if FileAccess.file_exists(noted) else "gdpilot"


## Runs a command that ends at once, and returns ok and output.
static func run(arguments: PackedStringArray) -> Dictionary:
	# OS.execute would pass the arguments through a shell to collect the output.
	var process: Dictionary = OS.execute_with_pipe(path(), arguments)
	if process.is_empty():
		return {"ok": false, "output": NOT_FOUND}
	var output: String = _drain(process.stdio)
	var errors: String = _drain(process.stderr)
	return {"ok": errors == "" and output != "", "output": (errors + output).strip_edges() if errors + output != "" else NOT_FOUND}


static func _drain(pipe: FileAccess) -> String:
	var bytes: PackedByteArray = []
	var chunk: PackedByteArray = pipe.get_buffer(4096)
	while not chunk.is_empty():
		bytes.append_array(chunk)
		chunk = pipe.get_buffer(4096)
	return bytes.get_string_from_utf8()
