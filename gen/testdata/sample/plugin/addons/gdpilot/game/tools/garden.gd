@tool
extends "res://addons/gdpilot/generated/game/garden.gd"


func photograph_bed(tints: Array) -> Dictionary:
	return {}
