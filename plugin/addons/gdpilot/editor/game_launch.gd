@tool
extends RefCounted
## Adds the probe to every game that this editor starts, without touching project.godot.

const Endpoint := preload("../core/endpoint.gd")

const PROBE_LOOP: String = "res://addons/gdpilot/game/main_loop.gd"


## Returns the game's command line. Options travel in the environment, because the editor appends its own arguments.
static func prepare(endpoint: Endpoint, args: PackedStringArray) -> PackedStringArray:
	OS.set_environment("GDPILOT_EDITOR", endpoint.link.hello.session)
	var own: PackedStringArray = ["--script", PROBE_LOOP]
	if Endpoint.is_headless():
		own.append("--headless")
	return own + args
