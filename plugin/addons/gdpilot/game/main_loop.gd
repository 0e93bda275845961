extends SceneTree
## The game's main loop when gdpilot launches it. All it adds is the probe, ahead of the scene's _ready.

const Probe := preload("probe.gd")


func _initialize() -> void:
	root.add_child(Probe.new(), false, Node.INTERNAL_MODE_BACK)
