@tool
extends RefCounted
## The pointer of a screen that no one sees, which follows the input that tools send.

const VARIABLE: String = "GDPILOT_VIRTUAL_SCREEN"


static func is_used() -> bool:
	return OS.get_environment(VARIABLE) != "" and DisplayServer.get_name() == "X11"


## Starts the pointer in the corner, as in a headless game, and keeps its own events from the game.
static func take_over(window: Window) -> void:
	if is_used():
		window.mouse_passthrough = true
		move_pointer(Vector2.ZERO)


static func move_pointer(position: Vector2) -> void:
	DisplayServer.warp_mouse(position.round())
