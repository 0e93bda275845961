@tool
extends "res://addons/gdpilot/generated/editor/common.gd"


## The endpoint has applied the rule by the time this runs.
func await_readiness(_rule: String) -> Dictionary:
	return {}
