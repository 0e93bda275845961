@tool
extends "../core/endpoint.gd"
## The game's end of the link. As an internal child of the root it survives scene changes and appears in no listing.

const Table := preload("../generated/game_tools.gd")


func _ready() -> void:
	link.hello.role = "game"
	link.hello.session = OS.get_environment("GDPILOT_EDITOR")
	_start_services("game/services")


func _table() -> GDScript:
	return Table
