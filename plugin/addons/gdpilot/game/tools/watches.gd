@tool
extends "res://addons/gdpilot/generated/game/watches.gd"

const _Checks := preload("../playtest/checks.gd")
const Reply := preload("../playtest/reply.gd")
const _Watches := preload("../playtest/watches.gd")


func start_game_monitor(node: Node, properties: PackedStringArray, interval_frames: int, push: bool) -> Dictionary:
	for property: String in properties:
		_Checks.slot_of(self, node, property)
	if failed() or not _has_room():
		return {}
	return {"id": _watches().monitor(node, properties, interval_frames, push).id, "node_path": _path_of(node)}


func poll_game_monitor(id: int) -> Dictionary:
	return _take(_Watches.MONITOR, id, "samples", false)


func stop_game_monitor(id: int) -> Dictionary:
	return _take(_Watches.MONITOR, id, "samples", true)


func start_game_watch(node: Node, signal_name: String, max_events: int, push: bool) -> Dictionary:
	if not node.has_signal(signal_name):
		var names: Array = node.get_signal_list().map(func(found: Dictionary) -> String: return found.name)
		return fail(Code.NOT_FOUND, "%s has no signal %s.%s" % [_path_of(node), signal_name.left(100), Suggest.sentence(signal_name, names)])
	if not _has_room():
		return {}
	return {"id": _watches().watch(node, signal_name, max_events, push).id, "node_path": _path_of(node)}


func poll_game_watch(id: int) -> Dictionary:
	return _take(_Watches.WATCH, id, "events", false)


func stop_game_watch(id: int) -> Dictionary:
	return _take(_Watches.WATCH, id, "events", true)


func get_game_events() -> Dictionary:
	var newest_first: Array[Dictionary] = _watches().pushed.duplicate()
	newest_first.reverse()
	return {"events": _watches().pushed.slice(newest_first.size() - Reply.fitting(newest_first))}


func _take(kind: String, id: int, key: String, stop: bool) -> Dictionary:
	var recording: _Watches._Recording = _watches().find(kind, id)
	if recording == null:
		var message: String = "This game has no %s%s." % [kind, " with the id %d" % id if id > 0 else ""]
		return fail(Code.NOT_FOUND, message, "Call start_game_%s first." % kind)
	if stop:
		recording.stop()
	return _watches().take(recording, key)


func _has_room() -> bool:
	if _watches().open.size() >= _Watches.MAX_OPEN:
		fail(Code.LIMIT_EXCEEDED, "A game has at most %d monitors and watches." % _Watches.MAX_OPEN, "Stop one first.")
	return not failed()


func _watches() -> _Watches:
	return _endpoint.service(_Watches)
