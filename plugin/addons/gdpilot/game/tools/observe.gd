@tool
extends "res://addons/gdpilot/generated/game/observe.gd"

const _Checks := preload("../playtest/checks.gd")
const _ErrorLog := preload("../services/error_log.gd")
const Reply := preload("../playtest/reply.gd")
const Screen := preload("../playtest/screen.gd")

const LAYOUT: Array[StringName] = [
	&"position", &"global_position", &"size", &"rotation", &"scale", &"z_index", &"pivot_offset", &"custom_minimum_size",
	&"anchor_left", &"anchor_top", &"anchor_right", &"anchor_bottom", &"offset_left", &"offset_top", &"offset_right", &"offset_bottom",
]


func ping_game() -> Dictionary:
	var clock: Dictionary = {"tick": _clock().tick, "frozen": _clock().frozen, "paused": _tree().paused}
	return clock.merged({"current_scene": _scene_path(), "pid": OS.get_process_id()})


func find_game_nodes(pattern: String, type: String, group: String, root: Node) -> Dictionary:
	if type != "" and not Screen.require_class(self, type):
		return {}
	var nodes: Array[Dictionary] = []
	for node: Node in Nodes.flatten(root if root != null else _tree().root):
		if node.name.matchn(pattern) and (type == "" or Screen.is_a(node, type)) and (group == "" or node.is_in_group(group)):
			nodes.append({"name": node.name, "type": node.get_class(), "path": _path_of(node)})
	return {"nodes": nodes, "count": nodes.size()}


func get_game_node_layout(node: Node) -> Dictionary:
	if node is not CanvasItem and node is not Node3D:
		return fail(Code.WRONG_TYPE, "%s is a %s, which has no place in the world." % [_path_of(node), node.get_class()])
	var result: Dictionary = {"path": _path_of(node), "type": node.get_class(), "visible": Screen.is_shown(node), "layout": {}}
	for property: StringName in LAYOUT:
		if property in node:
			result.layout[String(property)] = _encode(node.get(property))
	if Screen.place_of(node) != null:
		result.screen_rect = Screen.describe(Screen.place_of(node))
	return result


func get_game_viewport() -> Dictionary:
	var root: Window = _tree().root
	var result: Dictionary = {
		"width": root.get_visible_rect().size.x,
		"height": root.get_visible_rect().size.y,
		"window_width": root.size.x,
		"window_height": root.size.y,
		"headless": _Endpoint.is_headless(),
	}
	if root.get_camera_2d() != null:
		result.camera_2d = _path_of(root.get_camera_2d())
	if root.get_camera_3d() != null:
		result.camera_3d = _path_of(root.get_camera_3d())
	return result


func get_game_errors(since_seq: int, clear: bool) -> Dictionary:
	var errors: _ErrorLog = _errors()
	var newer: Array[Dictionary] = errors.entries.slice(_count_up_to(errors.entries, since_seq))
	var shown: Array[Dictionary] = newer.slice(0, Reply.fitting(newer))
	var result: Dictionary = {"errors": shown, "last_seq": errors.last_seq, "tick": _clock().tick}
	if shown.size() < newer.size():
		result.merge({"last_seq": shown[-1].seq, "truncated": true}, true)
	if errors.last_dropped_seq > since_seq:
		result.dropped = errors.last_dropped_seq - since_seq
	if clear:
		errors.entries = errors.entries.slice(0, errors.entries.size() - newer.size()) + newer.slice(shown.size())
	return result


func clear_game_errors() -> Dictionary:
	var cleared: int = _errors().entries.size()
	_errors().entries.clear()
	return {"cleared": cleared}


func wait_for_game_node(path: String, timeout_ms: int, interval_ms: int) -> Dictionary:
	return await _wait_for({"path": path, "op": "exists"}, timeout_ms, interval_ms)


func wait_for_game_property(path: String, property: String, value: Variant, timeout_ms: int, interval_ms: int) -> Dictionary:
	return await _wait_for({"path": path, "property": property, "value": value}, timeout_ms, interval_ms)


func _wait_for(condition: Dictionary, timeout_ms: int, interval_ms: int) -> Dictionary:
	var checks: _Checks = _Checks.new(self, [condition])
	var start: int = Time.get_ticks_msec()
	while not checks.all_hold() and not failed() and not request.cancelled:
		var left: int = start + timeout_ms - Time.get_ticks_msec()
		if left <= 0 or _clock().is_held():
			return _give_up(checks.outcomes()[0], timeout_ms)
		await _until(_clock().is_held, mini(interval_ms, left))
	if failed() or request.cancelled:
		return {}
	var result: Dictionary = {"path": _path_of(_node_or_null(condition.path)), "elapsed_ms": Time.get_ticks_msec() - start}
	return result.merged({"value": checks.outcomes()[0].actual}) if condition.has("property") else result


func _give_up(outcome: Dictionary, timeout_ms: int) -> Dictionary:
	var state: String = outcome.problem if outcome.has("problem") else "It is %s." % JSON.stringify(outcome.get("actual"))
	if _clock().is_held():
		var message: String = "The game is frozen, so waiting cannot bring about that %s. %s" % [outcome.condition, state]
		return fail(Code.NOT_ALLOWED, message, "Call step_game_until, or unfreeze_game first.")
	return fail(Code.TIMEOUT, "Waited %d ms in vain until %s. %s" % [timeout_ms, outcome.condition, state], "Check the path, or wait longer.")


func _errors() -> _ErrorLog:
	var errors: _ErrorLog = _endpoint.service(_ErrorLog)
	errors.collect()
	return errors


static func _count_up_to(entries: Array[Dictionary], seq: int) -> int:
	return entries.bsearch_custom({"seq": seq}, func(a: Dictionary, b: Dictionary) -> bool: return a.seq < b.seq, false)
