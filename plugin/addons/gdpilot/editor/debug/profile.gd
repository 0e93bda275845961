@tool
extends RefCounted
## The script functions that the engine's "servers" profiler reports when it is switched off.

const Protocol := preload("protocol.gd")

## The totals of the last profile, the costliest function first.
var functions: Array[Dictionary] = []

var _signatures: Dictionary[int, String] = {}


func read(message: String, data: Array) -> void:
	if message == "servers:function_signature":
		_signatures[data[1]] = data[0]
	elif message == "servers:profile_total":
		functions = []
		# Six frame times, no servers and a length come first.
		for i: int in range(8, data.size(), 5):
			_add(_signatures.get(data[i], ""), data[i + 1], data[i + 2], data[i + 3])


## A signature is file::line::function, and a built-in script's file has a :: of its own.
func _add(signature: String, calls: int, self_seconds: float, total_seconds: float) -> void:
	var parts: PackedStringArray = signature.rsplit("::", true, 2)
	if parts.size() < 3 or calls == 0 or Protocol.in_addon({"file": parts[0]}):
		return
	functions.append({
		"file": parts[0],
		"line": int(parts[1]),
		"function": parts[2],
		"calls": calls,
		"self_ms": self_seconds * 1000.0,
		"total_ms": total_seconds * 1000.0,
	})
