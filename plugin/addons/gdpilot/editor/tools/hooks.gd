@tool
extends "res://addons/gdpilot/generated/editor/hooks.gd"

const RunTools := preload("run.gd")


func get_probe_starter() -> Dictionary:
	return {"source": RunTools.PROBE_STARTER}
