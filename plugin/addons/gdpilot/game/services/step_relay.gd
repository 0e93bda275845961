@tool
extends Node
## Hands a debugger step back to the project's code.
##
## A step past the end of a frame's last function lands in the probe, and the editor steps out of that. After a step out
## of an outermost function the engine stops nowhere, unless its depth is reset: this node does so, after the probe's
## own callbacks and ahead of the project's.

const _Endpoint := preload("../../core/endpoint.gd")


func _init(_endpoint: _Endpoint) -> void:
	process_physics_priority = -(1 << 30)
	if not EngineDebugger.is_active():
		process_mode = PROCESS_MODE_DISABLED


func _physics_process(_delta: float) -> void:
	EngineDebugger.set_depth(0)


func _process(_delta: float) -> void:
	EngineDebugger.set_depth(0)
