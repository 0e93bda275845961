@tool
extends "res://addons/gdpilot/generated/editor/garden.gd"


func plant_seed(
	bed: Node2D,
	kind: String,
	depth: int,
	_label: String,
) -> Dictionary:
	return {"seeds": depth}
