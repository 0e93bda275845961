@tool
extends RefCounted
## One call from the backend, from its arrival to its reply.

var id: int
var tool: String
var args: Dictionary
## The debug session that session_id named, or -1.
var debug_session: int = -1
## Set once the caller has given up. A handler that waits should stop waiting.
var cancelled: bool = false
## Empty, or the first failure: error, code and hint.
var failure: Dictionary = {}
## Set once the call has run the game's or the caller's code, whose effects stay if it fails.
var ran_code: bool = false
var arrived_msec: int = Time.get_ticks_msec()


## Records a failure unless there is one already, since the first is the cause.
func fail(code: String, message: String, hint: String = "") -> void:
	if failure.is_empty():
		failure = {"error": message, "code": code, "hint": hint}
