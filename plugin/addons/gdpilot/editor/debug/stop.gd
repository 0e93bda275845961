@tool
extends RefCounted
## One halt of one thread of a game.

const Protocol := preload("protocol.gd")

const MAIN_THREAD: int = 1
const SHOWN_FRAMES: int = 12
## What the engine says of a stop that is no error.
const DELIBERATE: Array[String] = ["", "Breakpoint", "Breakpoint Statement"]

## Counts the stops of this editor, from 1.
var number: int
var thread: int
var message: String
## error, breakpoint, step or pause.
var reason: String
## The engine's stack, with the addon's frames.
var levels: Array[Dictionary] = []
## What the engine's protocol reported of each level's variables.
var reported: Dictionary[int, Array] = {}

static var _count: int = 0


func _init(debug_enter: Array) -> void:
	_count += 1
	number = _count
	message = debug_enter[1]
	thread = debug_enter[3]
	reason = "breakpoint" if message in DELIBERATE else "error"


func is_parse_error() -> bool:
	return reason == "error" and levels.size() == 1 and levels[0].function == ""


## Whether the game stopped in the probe, or on a parse error in text that has no file, as the code that an agent sends.
func is_in_probe() -> bool:
	if levels.is_empty():
		return false
	return Protocol.in_addon(levels[0]) or (is_parse_error() and not "res://" in levels[0].file)


## The project's own frames, numbered from the innermost.
func frames() -> Array[Dictionary]:
	var numbered: Array[Dictionary] = []
	for level: Dictionary in Protocol.without_addon(levels):
		numbered.append(level.merged({"frame": numbered.size()}))
	return numbered


## The index in levels of one of the project's frames, or -1.
func level_of(frame: int) -> int:
	for level: int in levels.size():
		if not Protocol.in_addon(levels[level]):
			if frame == 0:
				return level
			frame -= 1
	return -1


func describe() -> Dictionary:
	var described: Dictionary = {"reason": reason, "thread": thread, "stack": frames().slice(0, SHOWN_FRAMES)}
	if reason == "error":
		described.message = message
	return described
