@tool
extends "helper.gd"
## Makes the writing of a file a step of the call's edit.

const Files := preload("../files.gd")
const Stamps := preload("../disk/stamps.gd")


## Runs a write, which returns what went wrong, and records how to put the file's bytes back.
func write(path: String, action: Callable) -> void:
	if not _tools.edit.may_write(path):
		return
	var before: PackedByteArray = Files.bytes_of(path)
	var problem: String = action.call()
	if problem != "":
		_refuse(Code.IO_ERROR, problem)
		return
	var after: PackedByteArray = Files.bytes_of(path)
	EditorInterface.get_resource_filesystem().update_file(path)
	_tools.edit.record(_exchange.bind(path, before, after), _exchange.bind(path, after, before))


## Saves a resource that has no file yet.
func create(resource: Resource, path: String) -> void:
	write(path, Files.save_resource.bind(resource, path))
	if not _tools.failed():
		_tools.edit.apply(_move.bind(resource, path), _move.bind(resource, ""))


static func _move(resource: Resource, path: String) -> void:
	resource.take_over_path(path)
	if path != "":
		EditorInterface.set_object_edited(resource, false)
		Stamps.note(path)


## No bytes stand for no file. What someone else has written since is never replaced.
static func _exchange(path: String, expected: PackedByteArray, wanted: PackedByteArray) -> void:
	var problem: String = ""
	if Files.bytes_of(path) != expected:
		problem = "%s has changed since, so the file was left as it is." % path
	elif wanted.is_empty():
		DirAccess.remove_absolute(path)
	else:
		problem = Files.write_all({path: wanted})
	if problem != "":
		push_error(problem)
	EditorInterface.get_resource_filesystem().update_file(path)
