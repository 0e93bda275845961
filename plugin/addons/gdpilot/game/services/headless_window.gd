@tool
extends Node
## Gives a headless game the window size that its project asks for. The engine's own is 64 x 64,
## in which the layout is wrong and clicks miss.

const Endpoint := preload("../../core/endpoint.gd")


func _init(endpoint: Endpoint) -> void:
	if Endpoint.is_headless():
		endpoint.get_tree().root.size = Vector2i(_side("width"), _side("height"))


func _side(side: String) -> int:
	var override: int = ProjectSettings.get_setting("display/window/size/window_%s_override" % side)
	return override if override > 0 else ProjectSettings.get_setting("display/window/size/viewport_" + side)
