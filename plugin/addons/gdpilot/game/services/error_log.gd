@tool
extends Node
## The game's errors and warnings, each with its tick. They are kept apart from the log, where printing would push them out.

const _Clock := preload("clock.gd")
const _Endpoint := preload("../../core/endpoint.gd")

const KEPT: int = 5000
const MESSAGE_CHARACTERS: int = 2000

var entries: Array[Dictionary] = []
## The messages of the errors, which stay when the entries are cleared.
var distinct_errors: Dictionary[String, bool] = {}
var last_seq: int = 0
## The seq of the newest entry that was too old to keep.
var last_dropped_seq: int = 0

var _endpoint: _Endpoint
var _clock: _Clock
var _next_index: int = 0


func _init(endpoint: _Endpoint) -> void:
	_endpoint = endpoint
	_clock = endpoint.service(_Clock)
	_clock.idled.connect(collect)


func collect() -> void:
	if _next_index == _endpoint.log_tap.next_index:
		return
	for logged: Dictionary in _endpoint.log_tap.since(_next_index):
		_next_index = logged.index + 1
		# printerr has no place, and is output rather than an error.
		if logged.has("file") and not logged.has("claimed"):
			last_seq += 1
			entries.append({
				"seq": last_seq,
				"tick": _clock.tick,
				"type": logged.type.to_lower(),
				"message": logged.message.left(MESSAGE_CHARACTERS),
				"file": logged.file,
				"line": logged.line,
			})
			if logged.type == "Error" and distinct_errors.size() < KEPT:
				distinct_errors[entries[-1].message] = true
	if entries.size() > KEPT:
		last_dropped_seq = entries[-KEPT - 1].seq
		entries = entries.slice(-KEPT)
