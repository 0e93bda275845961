@tool
extends RefCounted
## Keeps the editor's first listing of the project in memory when a full scan replaces it.
## After its start the editor may walk that listing on a thread, to document scripts, and crashes if it is freed.
## Nothing tells a script when that thread has ended.


class _Spared:
	extends Object

	var is_replaced: bool = false

	func _notification(what: int) -> void:
		if what == NOTIFICATION_PREDELETE:
			is_replaced = true
			cancel_free()


var _listing: Object


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _listing != null:
		var is_replaced: bool = _listing.get("is_replaced")
		_listing.set_script(null)
		if is_replaced:
			_listing.free()


func keep_if_first(listing: EditorFileSystemDirectory) -> void:
	if _listing == null:
		_listing = listing
		_listing.set_script(_Spared)
