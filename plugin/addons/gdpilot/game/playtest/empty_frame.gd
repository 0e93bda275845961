@tool
extends Node
## Makes the game's first frame one in which no script processes and no time passes.
##
## Layout and drawing are deferred calls, which the engine first runs within a frame. Without this frame, a game
## that is frozen before its first tick would have no picture, and its controls no places.

const _Clock := preload("../services/clock.gd")
const Nodes := preload("../../core/nodes.gd")

const FIRST: int = -(1 << 31)
const LAST: int = (1 << 31) - 1

var _clock: _Clock
var _time_scale: float
var _tick_rate: int
var _muted: Array[Node] = []


func _init(clock: _Clock) -> void:
	_clock = clock
	process_priority = FIRST
	process_physics_priority = FIRST
	add_child(_Closer.new(_unmute), true)


## It is added once every node of the game is ready.
func _ready() -> void:
	_clock.tick = -1
	_time_scale = Engine.time_scale
	Engine.time_scale = 0.0
	_tick_rate = Engine.physics_ticks_per_second
	Engine.physics_ticks_per_second = _clock.fixed_fps # so that the frame has exactly one tick


func _physics_process(_delta: float) -> void:
	# The engine has read this frame's rates by now.
	Engine.time_scale = _time_scale
	Engine.physics_ticks_per_second = _tick_rate
	_set_physics_active(false)
	_mute(&"is_physics_processing", &"set_physics_process")


func _process(_delta: float) -> void:
	_set_physics_active(not get_tree().paused)
	_mute(&"is_processing", &"set_process")
	queue_free()


func _mute(getter: StringName, setter: StringName) -> void:
	_muted = Nodes.flatten(get_tree().root).filter(func(node: Node) -> bool: return node.call(getter))
	for node: Node in _muted:
		node.call(setter, false)


func _unmute(setter: StringName) -> void:
	for node: Node in _muted:
		node.call(setter, true)


func _set_physics_active(active: bool) -> void:
	PhysicsServer2D.set_active(active)
	PhysicsServer3D.set_active(active)


## Gives the nodes their processing back before any other code can see that it was gone.
class _Closer:
	extends Node

	var _unmute: Callable

	func _init(unmute: Callable) -> void:
		_unmute = unmute
		process_priority = LAST
		process_physics_priority = LAST

	func _physics_process(_delta: float) -> void:
		_unmute.call(&"set_physics_process")

	func _process(_delta: float) -> void:
		_unmute.call(&"set_process")
