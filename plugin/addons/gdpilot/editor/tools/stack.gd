@tool
extends "res://addons/gdpilot/generated/editor/stack.gd"

const _Debugger := preload("../services/debugger.gd")
const _Inspection := preload("../debug/inspection.gd")
const _Journal := preload("../debug/journal.gd")


func get_debug_stack_frames(_refresh: bool) -> Dictionary:
	var game: _Inspection = _inspect()
	if failed():
		return {}
	var frames: Array[Dictionary] = game.stop.frames()
	var result: Dictionary = {"frames": frames, "count": frames.size(), "reason": game.stop.reason, "refresh_result": game.source()}
	if game.stop.reason == "error":
		result.message = game.stop.message
	return result


func get_debug_stack_variables(frame: int, _refresh: bool) -> Dictionary:
	return await _list(frame, "variables")


func get_debug_scopes(frame: int, _refresh: bool) -> Dictionary:
	return await _list(frame, "scopes")


func get_debug_variables(variables_reference: int, offset: int, count: int) -> Dictionary:
	var game: _Inspection = _inspect(variables_reference)
	var answer: Dictionary = await game.ask("children", {"reference": variables_reference, "offset": offset, "count": count})
	if failed():
		return {}
	return _Journal.fit(answer.variables, "variables", offset, answer.total).merged({"variables_reference": variables_reference})


func expand_debug_variable(frame: int, scope: String, variable_path: Array, offset: int, count: int) -> Dictionary:
	var game: _Inspection = _inspect()
	var about: Dictionary = {"scope": scope, "path": variable_path.map(str), "offset": offset, "count": count}
	var answer: Dictionary = await game.ask_in(frame, "expand", about)
	if failed():
		return {}
	var page: Dictionary = _Journal.fit(answer.variables, "entries", offset, answer.total)
	return page.merged({"frame": frame, "scope": scope, "variable_path": variable_path})


func evaluate_debug_expression(expression: String, frame: int) -> Dictionary:
	var game: _Inspection = _inspect()
	var answer: Dictionary = await game.ask_in(frame, "evaluate", {"expression": expression})
	if failed():
		return {}
	answer.erase("name")
	return answer.merged({"expression": expression, "frame": frame, "refresh_result": game.source()})


func _inspect(variables_reference: int = 0) -> _Inspection:
	return _Inspection.new(_endpoint.service(_Debugger), request, variables_reference)


func _list(frame: int, what: String) -> Dictionary:
	var game: _Inspection = _inspect()
	var answer: Dictionary = await game.ask_in(frame, what)
	if failed():
		return {}
	return {"frame": frame, what: answer[what], "count": answer[what].size(), "refresh_result": game.source()}
