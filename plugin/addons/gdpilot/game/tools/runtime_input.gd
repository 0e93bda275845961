@tool
extends "res://addons/gdpilot/generated/game/runtime_input.gd"

const Injector := preload("../injector.gd")
const InputEvents := preload("../../core/input_events.gd")

const NEW_DEADZONE: float = 0.5


func simulate_runtime_input_action(action_name: String, pressed: bool, strength: float, hold_ms: int) -> Dictionary:
	var event: InputEvent = InputEvents.new(self).decode({"type": "action", "action": action_name, "pressed": pressed, "strength": strength})
	if failed():
		return {}
	await _deliver(event)
	if pressed and given("hold_ms"):
		await _sleep(hold_ms)
		event.pressed = false
		await _deliver(event)
	return {"action_name": action_name, "pressed": pressed, "strength": strength, "runtime_pressed": Input.is_action_pressed(action_name)}


func simulate_runtime_input_event(event: Dictionary) -> Dictionary:
	var built: InputEvent = InputEvents.new(self).decode(event)
	if failed():
		return {}
	if built is InputEventMouse and not ["position", "x", "y"].any(event.has):
		built.position = built.global_position if event.has("global_position") else _tree().root.get_mouse_position()
	var sent: InputEvent = await _deliver(built)
	var form: Dictionary = InputEvents.encode(built)
	return {"type": form.type, "event": form, "actions": InputMap.get_actions().filter(sent.is_action)}


func list_runtime_input_actions(action_name: String) -> Dictionary:
	if action_name != "" and not InputEvents.new(self).require_action(action_name):
		return {}
	var own: Array[Dictionary] = []
	var built_in: Array[Dictionary] = []
	for action: String in InputMap.get_actions():
		if action_name in ["", action]:
			(built_in if action.begins_with("ui_") else own).append(_describe(action).merged({"pressed": Input.is_action_pressed(action)}))
	return {"actions": own + built_in, "count": own.size() + built_in.size(), "filter": action_name}


func upsert_runtime_input_action(action_name: String, deadzone: float, erase_existing: bool, events: Array[Dictionary]) -> Dictionary:
	var reader: InputEvents = InputEvents.new(self)
	var bindings: Array = events.map(reader.decode_binding)
	if failed():
		return {}
	var existed: bool = InputMap.has_action(action_name)
	if not existed:
		InputMap.add_action(action_name, NEW_DEADZONE)
	if given("deadzone"):
		InputMap.action_set_deadzone(action_name, deadzone)
	if erase_existing:
		InputMap.action_erase_events(action_name)
	var kept: int = InputMap.action_get_events(action_name).size()
	for binding: InputEvent in bindings:
		InputMap.action_add_event(action_name, binding)
	var action: Dictionary = _describe(action_name)
	return action.merged({"existed_before": existed, "added_events": action.events.slice(kept)})


func remove_runtime_input_action(action_name: String) -> Dictionary:
	if not InputEvents.new(self).require_action(action_name):
		return {}
	var event_count: int = InputMap.action_get_events(action_name).size()
	InputMap.erase_action(action_name)
	return {"action_name": action_name, "removed": not InputMap.has_action(action_name), "event_count": event_count}


## Waits for the engine to deliver the event between frames, as it does a device's, so that it is "just pressed" for _process.
func _deliver(event: InputEvent) -> InputEvent:
	var sent: InputEvent = Injector.send(_tree().root, event)
	await _next_frame()
	# A frozen game has no next frame to do this.
	Input.flush_buffered_events()
	return sent


func _describe(action: String) -> Dictionary:
	var events: Array = Array(InputMap.action_get_events(action)).map(InputEvents.encode_binding)
	return {"action_name": action, "deadzone": InputMap.action_get_deadzone(action), "event_count": events.size(), "events": events}
