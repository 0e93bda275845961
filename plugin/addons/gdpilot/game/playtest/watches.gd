@tool
extends Node
## The property monitors and signal watches of a game.

const _Clock := preload("../services/clock.gd")
const _Encoder := preload("../../core/values/encoder.gd")
const _Endpoint := preload("../../core/endpoint.gd")
const Reply := preload("reply.gd")

const MONITOR: String = "monitor"
const WATCH: String = "watch"
const EVENTS_URI: String = "godot://game/events"
const MAX_OPEN: int = 64
const KEPT_SAMPLES: int = 5000
const KEPT_PUSHES: int = 100

var open: Dictionary[int, _Recording] = {}
var pushed: Array[Dictionary] = []

var _endpoint: _Endpoint
var _clock: _Clock
var _last_id: int = 0
var _encoder: _Encoder = _Encoder.new(func(node: Node) -> String: return str(node.get_path()) if node.is_inside_tree() else str(node))


func _init(endpoint: _Endpoint) -> void:
	_endpoint = endpoint
	_clock = endpoint.service(_Clock)


func _exit_tree() -> void:
	for recording: _Recording in open.values():
		recording.stop() # its listener holds it


func monitor(node: Node, properties: PackedStringArray, interval: int, push: bool) -> _Recording:
	var recording: _Recording = _start(MONITOR, node, KEPT_SAMPLES, push)
	recording.listen(_clock.ticked, _sample.bind(recording, properties, interval))
	_sample(recording, properties, interval)
	return recording


func watch(node: Node, signal_name: String, capacity: int, push: bool) -> _Recording:
	var recording: _Recording = _start(WATCH, node, capacity, push)
	recording.listen(Signal(node, signal_name), func(...args: Array) -> void: _keep(recording, "args", args))
	return recording


## The recording of an id, or with 0 the newest of its kind. Null if there is none.
func find(kind: String, id: int) -> _Recording:
	var found: Array = open.values().filter(func(each: _Recording) -> bool: return each.kind == kind and id in [0, each.id])
	return found[-1] if not found.is_empty() else null


## Takes as many entries as fit a reply. A recording that has ended is forgotten once it is empty.
func take(recording: _Recording, key: String) -> Dictionary:
	var taken: Array[Dictionary] = recording.entries.slice(0, Reply.fitting(recording.entries))
	recording.entries = recording.entries.slice(taken.size())
	if recording.stopped and recording.entries.is_empty():
		open.erase(recording.id)
	var active: bool = not recording.stopped and is_instance_id_valid(recording.node_id)
	return {"id": recording.id, key: taken, "active": active, "dropped": recording.dropped, "remaining": recording.entries.size()}


func _start(kind: String, node: Node, capacity: int, push: bool) -> _Recording:
	var recording: _Recording = _Recording.new()
	_last_id += 1
	recording.id = _last_id
	recording.kind = kind
	recording.node_id = node.get_instance_id()
	recording.node_path = str(node.get_path())
	recording.capacity = capacity
	recording.pushes = push
	open[recording.id] = recording
	return recording


func _sample(recording: _Recording, properties: PackedStringArray, interval: int) -> void:
	var node: Node = instance_from_id(recording.node_id)
	if node == null or _clock.tick < recording.due_tick:
		return
	recording.due_tick = _clock.tick + interval
	var values: Dictionary = {}
	for property: String in properties:
		values[property] = node.get_indexed(NodePath(":" + property))
	_keep(recording, "values", values)


func _keep(recording: _Recording, key: String, content: Variant) -> void:
	var entry: Dictionary = {"tick": _clock.tick, key: _encoder.encode(content, {})}
	recording.entries.append(entry)
	if recording.entries.size() > recording.capacity:
		recording.entries.pop_front()
		recording.dropped += 1
	if recording.pushes:
		pushed.append({"kind": recording.kind, "id": recording.id, "node_path": recording.node_path}.merged(entry))
		if pushed.size() > KEPT_PUSHES:
			pushed.pop_front()
		_endpoint.send_event("push", {"uri": EVENTS_URI, "data": pushed[-1]})


class _Recording:
	extends RefCounted

	var id: int
	var kind: String
	var node_id: int
	var node_path: String
	var capacity: int
	var pushes: bool
	var entries: Array[Dictionary] = []
	var dropped: int = 0
	var due_tick: int = 0
	var stopped: bool = false

	var _source: Signal
	var _listener: Callable

	func listen(source: Signal, listener: Callable) -> void:
		_source = source
		# Bound callables of one method count as the same listener, and lambdas do not.
		_listener = func(...args: Array) -> void: listener.callv(args)
		source.connect(_listener)

	func stop() -> void:
		if not stopped and _source.get_object() != null:
			_source.disconnect(_listener)
		stopped = true
		_listener = Callable()
