@tool
extends RefCounted
## Sends input events into the game as its devices would.


## Positions are those of the root viewport, as nodes see them, whatever the window's size.
## Returns the event as sent. It is delivered before the next frame, or at Input.flush_buffered_events.
static func send(root: Window, event: InputEvent) -> InputEvent:
	event = event.duplicate()
	if event is InputEventKey:
		_complete_key(event)
	event = event.xformed_by(root.get_final_transform())
	if event is InputEventMouse:
		_complete_mouse(event)
	Input.parse_input_event(event)
	return event


## A keyboard reports all of these at once, and a game may listen for any.
static func _complete_key(event: InputEventKey) -> void:
	var key: Key = event.keycode if event.keycode != KEY_NONE else event.physical_keycode
	for member: String in ["keycode", "physical_keycode", "key_label"]:
		if event.get(member) == KEY_NONE:
			event.set(member, key)
	var types: bool = event.pressed and key >= KEY_SPACE and key < KEY_SPECIAL and not (event.ctrl_pressed or event.meta_pressed)
	if types and event.unicode == 0:
		event.unicode = key as int if event.shift_pressed else char(key).to_lower().unicode_at(0)


static func _complete_mouse(event: InputEventMouse) -> void:
	event.global_position = event.position
	var held: int = event.button_mask | Input.get_mouse_button_mask()
	if event is InputEventMouseButton:
		var button: int = 1 << (event.button_index - 1)
		held = held | button if event.pressed else held & ~button
	event.button_mask = held as MouseButtonMask
