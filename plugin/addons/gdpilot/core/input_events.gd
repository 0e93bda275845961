@tool
extends RefCounted
## Input events as dictionaries: {"type": "key", "keycode": "Space"}. Members have the names of the engine's properties.
##
## A faulty dictionary fails the handler's call, and gives null.

const Code := preload("../generated/codes.gd")
const Slots := preload("values/slots.gd")
const Suggest := preload("suggest.gd")
const _Toolset := preload("toolset.gd")

const CLASSES: Dictionary[String, String] = {
	"action": "InputEventAction",
	"key": "InputEventKey",
	"mouse_button": "InputEventMouseButton",
	"mouse_motion": "InputEventMouseMotion",
	"touch": "InputEventScreenTouch",
	"drag": "InputEventScreenDrag",
	"joypad_button": "InputEventJoypadButton",
	"joypad_motion": "InputEventJoypadMotion",
}
const TYPE_ALIASES: Dictionary[String, String] = {
	"mouse_click": "mouse_button", "mouse_move": "mouse_motion", "screen_touch": "touch", "screen_drag": "drag",
	"gamepad_button": "joypad_button", "gamepad_axis": "joypad_motion", "joypad_axis": "joypad_motion",
}
const MEMBER_ALIASES: Dictionary[String, String] = {
	"action_name": "action", "name": "action", "key": "keycode", "physical_key": "physical_keycode",
	"button": "button_index", "value": "axis_value", "speed": "velocity", "x": "position:x", "y": "position:y",
	"shift": "shift_pressed", "ctrl": "ctrl_pressed", "alt": "alt_pressed", "meta": "meta_pressed",
}
const KEY_MEMBERS: Array[String] = ["keycode", "physical_keycode", "key_label"]
## An event of these types says nothing without one of these members.
const NEEDED: Dictionary[String, Array] = {
	"action": ["action"],
	"key": ["keycode", "physical_keycode", "key_label", "unicode"],
	"joypad_button": ["button_index"],
	"joypad_motion": ["axis"],
}
const RANGES: Dictionary[String, Array] = {
	"strength": [0, 1], "pressure": [0, 1], "axis_value": [-1, 1], "index": [0, 31], "unicode": [0, 0x10FFFF],
}
const BINDABLE: Array[String] = ["key", "mouse_button", "joypad_button", "joypad_motion"]
const ALL_DEVICES: int = -1

## Each name stands at the index of its value.
const MOUSE_BUTTONS: Array[String] = [
	"", "left", "right", "middle", "wheel_up", "wheel_down", "wheel_left", "wheel_right", "xbutton1", "xbutton2",
]
const JOY_BUTTONS: Array[String] = [
	"a", "b", "x", "y", "back", "guide", "start", "left_stick", "right_stick", "left_shoulder", "right_shoulder",
	"dpad_up", "dpad_down", "dpad_left", "dpad_right", "misc1", "paddle1", "paddle2", "paddle3", "paddle4", "touchpad",
]
const JOY_AXES: Array[String] = ["left_x", "left_y", "right_x", "right_y", "trigger_left", "trigger_right"]
## The engine offers no list of key names, so one is made from the runs of its key codes.
const KEY_SPANS: Array[Vector2i] = [
	Vector2i(KEY_SPACE, KEY_QUOTELEFT), Vector2i(KEY_BRACELEFT, KEY_ASCIITILDE), Vector2i(KEY_ESCAPE, KEY_F35),
	Vector2i(KEY_MENU, KEY_HYPER), Vector2i(KEY_HELP, KEY_HELP), Vector2i(KEY_BACK, KEY_VOLUMEUP),
	Vector2i(KEY_MEDIAPLAY, KEY_JIS_KANA), Vector2i(KEY_KP_MULTIPLY, KEY_KP_9),
]
const KEY_ALIASES: Dictionary[String, Key] = {
	"esc": KEY_ESCAPE, "return": KEY_ENTER, "control": KEY_CTRL, "del": KEY_DELETE, "meta": KEY_META,
	"arrowleft": KEY_LEFT, "arrowright": KEY_RIGHT, "arrowup": KEY_UP, "arrowdown": KEY_DOWN,
}

static var _keys: Dictionary[String, int] = {}

var _toolset: _Toolset


func _init(toolset: _Toolset) -> void:
	_toolset = toolset


## The form that decode turns back into the same event. Members that have their default are left out.
static func encode(event: InputEvent) -> Dictionary:
	var type: Variant = CLASSES.find_key(event.get_class())
	if type == null:
		return {"type": event.get_class()}
	var form: Dictionary = {"type": type}
	var blank: InputEvent = ClassDB.instantiate(event.get_class())
	for member: String in _members(event):
		var value: Variant = event.get(member)
		if value != blank.get(member) or member in ["button_index", "axis"]:
			form[member] = _named(type, member, value)
	return form


## The form of an event in an input map, where "pressed" means nothing and any device is the default.
static func encode_binding(event: InputEvent) -> Dictionary:
	var form: Dictionary = encode(event)
	form.erase("pressed")
	form.erase("device")
	return form if event.device == ALL_DEVICES else form.merged({"device": event.device})


## An event to send. It is a press unless it says otherwise, and an action must be in this process's InputMap.
func decode(form: Dictionary) -> InputEvent:
	var type: String = _type_of(form)
	if type == "":
		return null
	var event: InputEvent = ClassDB.instantiate(CLASSES[type])
	event.set("pressed", true)
	if event is InputEventMouseButton:
		event.button_index = MOUSE_BUTTON_LEFT
	var members: Array[String] = []
	for written: String in form:
		if written != "type" and not _toolset.failed():
			members.append(_set_member(event, type, written, form[written]))
	if NEEDED.has(type) and not NEEDED[type].any(members.has):
		_refuse(Code.INVALID_ARGUMENT, "A %s event needs %s." % [type, " or ".join(NEEDED[type])])
	if event is InputEventAction and not _toolset.failed():
		require_action(event.action)
	return null if _toolset.failed() else event


## An event for an input map. It answers to any device unless it names one.
func decode_binding(form: Dictionary) -> InputEvent:
	var type: String = _type_of(form)
	if type != "" and type not in BINDABLE:
		return _refuse(Code.INVALID_ARGUMENT, "An action cannot be bound to a %s event, only to: %s." % [type, ", ".join(BINDABLE)])
	var event: InputEvent = decode({"device": ALL_DEVICES}.merged(form, true))
	if event is InputEventJoypadMotion and event.axis_value == 0.0:
		return _refuse(Code.INVALID_ARGUMENT, "A joypad_motion binding needs an axis_value of -1 or 1, for its direction.")
	if event != null:
		event.set("pressed", false)
	return event


## Whether this process's InputMap has the action. If not, the call fails.
func require_action(action: String) -> bool:
	if not InputMap.has_action(action):
		var message: String = "There is no input action %s.%s" % [action.left(100), Suggest.sentence(action, InputMap.get_actions())]
		_toolset.fail(Code.NOT_FOUND, message, "Call list_runtime_input_actions to see the actions.")
	return InputMap.has_action(action)


static func _members(event: InputEvent) -> Array:
	var members: Array = Slots.visible(event).map(func(slot: Dictionary) -> String: return slot.name)
	return members.filter(func(member: String) -> bool: return not member.begins_with("resource_") and member != "script")


static func _names_of(type: String, member: String) -> Array[String]:
	if member == "button_index":
		return MOUSE_BUTTONS if type == "mouse_button" else JOY_BUTTONS
	return JOY_AXES if member == "axis" else ([] as Array[String])


static func _named(type: String, member: String, value: Variant) -> Variant:
	if value is Vector2:
		return {"x": value.x, "y": value.y}
	if member in KEY_MEMBERS and _key_names().values().has(value):
		return OS.get_keycode_string(value)
	var names: Array[String] = _names_of(type, member)
	return names[value] if not names.is_empty() and value >= 0 and value < names.size() else value


static func _key_names() -> Dictionary[String, int]:
	if _keys.is_empty():
		for span: Vector2i in KEY_SPANS:
			for code: int in range(span.x, span.y + 1):
				_keys[OS.get_keycode_string(code)] = code
	return _keys


static func _squeezed(name: String) -> String:
	return name.to_lower().trim_prefix("key_").remove_chars(" _")


func _type_of(form: Dictionary) -> String:
	var written: String = str(form.get("type", ""))
	var type: Variant = CLASSES.find_key(written) if CLASSES.values().has(written) else TYPE_ALIASES.get(written, written)
	if CLASSES.has(type):
		return type
	_refuse(Code.INVALID_ARGUMENT, 'There is no input event type "%s". The types: %s.' % [written.left(100), ", ".join(CLASSES.keys())])
	return ""


## Returns the member that the written name stands for.
func _set_member(event: InputEvent, type: String, written: String, raw: Variant) -> String:
	var member: String = MEMBER_ALIASES.get(written, written)
	if not _members(event).has(member.trim_suffix(":x").trim_suffix(":y")) or Slots.of_property(event, member).is_empty():
		var nearest: String = Suggest.sentence(written, _members(event))
		_refuse(Code.INVALID_ARGUMENT, "A %s event has no member %s.%s" % [type, written.left(100), nearest])
		return ""
	var value: Variant
	if member in KEY_MEMBERS and raw is String:
		value = _key_with_modifiers(event, raw)
	elif not _names_of(type, member).is_empty():
		value = _control(type, member, raw)
	else:
		value = _toolset._decode(raw, Slots.of_type(Slots.of_property(event, member).type, written))
	if not _toolset.failed() and RANGES.has(member) and not (value >= RANGES[member][0] and value <= RANGES[member][1]):
		_refuse(Code.INVALID_VALUE, "%s must be from %d to %d, not %s." % [written, RANGES[member][0], RANGES[member][1], value])
	if not _toolset.failed():
		event.set_indexed(NodePath(":" + member), value)
	return member


## Reads "S" or "Ctrl+S".
func _key_with_modifiers(event: InputEventKey, written: String) -> Variant:
	var modifier: String = _squeezed(written.get_slice("+", 0)) + "_pressed"
	if written.contains("+") and _members(event).has(modifier):
		event.set(modifier, true)
		return _key_with_modifiers(event, written.substr(written.find("+") + 1))
	if written.length() == 1:
		return written.to_upper().unicode_at(0)
	for name: String in _key_names():
		if _squeezed(name) == _squeezed(written):
			return _keys[name]
	if KEY_ALIASES.has(_squeezed(written)):
		return KEY_ALIASES[_squeezed(written)]
	return _refuse(Code.NOT_FOUND, 'There is no key "%s".%s' % [written.left(100), Suggest.sentence(written, _keys.keys())])


## A button or an axis, by name, constant or number.
func _control(type: String, member: String, raw: Variant) -> Variant:
	var names: Array[String] = _names_of(type, member)
	var count: int = JOY_AXIS_MAX as int if member == "axis" else JOY_BUTTON_MAX as int
	var index: int = int(raw) if (raw is int or raw is float) and raw == floorf(raw) else -1
	if raw is String:
		var name: String = raw.to_lower().trim_prefix("mouse_button_").trim_prefix("joy_button_").trim_prefix("joy_axis_")
		index = name.to_int() if name.is_valid_int() else names.find(name)
	if (index >= 1 and index < names.size()) if type == "mouse_button" else (index >= 0 and index < count):
		return index
	var known: String = ", ".join(names).trim_prefix(", ")
	return _refuse(Code.NOT_FOUND, "A %s event's %s cannot be %s. The names: %s." % [type, member, str(raw).left(100), known])


func _refuse(code: String, message: String) -> Variant:
	_toolset.fail(code, message, "Correct the event and call again.")
	return null
