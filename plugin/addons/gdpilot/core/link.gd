@tool
extends RefCounted
## The WebSocket to the backend: finds it, checks its proof, proves this end, and reconnects.

signal linked
signal unlinked
signal received(frame: Dictionary)

enum _Stage { OFFLINE, CONNECTING, OPENED, PROVED, LINKED }

const PROTOCOL: int = 1
const BUFFER_BYTES: int = 64 << 20
const MAX_FRAME_BYTES: int = BUFFER_BYTES - 1024
const MAX_HANDSHAKE_BYTES: int = 8 << 10
const HANDSHAKE_MSEC: int = 5000
const RETRY_MSEC: int = 200
const REFUSED_RETRY_MSEC: int = 5000

## What this end says of itself, sent only after the backend has proved that it holds the secret.
var hello: Dictionary
## Why the backend turned this end away, if it did.
var refusal: String

var _stage: _Stage = _Stage.OFFLINE
var _socket: WebSocketPeer
var _secret: String
var _nonce: String
var _due_msec: int = 0
var _crypto: Crypto = Crypto.new()


static func home_folder() -> String:
	if OS.get_environment("GDPILOT_HOME") != "":
		return OS.get_environment("GDPILOT_HOME")
	return OS.get_environment("USERPROFILE" if OS.get_name() == "Windows" else "HOME").path_join(".gdpilot")


func is_linked() -> bool:
	return _stage == _Stage.LINKED


## Moves the connection along and returns whether anything arrived.
func poll() -> bool:
	if _stage == _Stage.OFFLINE:
		if Time.get_ticks_msec() >= _due_msec:
			_dial()
		return false
	_socket.poll()
	if _stage == _Stage.CONNECTING and _socket.get_ready_state() == WebSocketPeer.STATE_OPEN:
		_nonce = _crypto.generate_random_bytes(32).hex_encode()
		_greet({"type": "open", "protocol": PROTOCOL, "nonce": _nonce}, _Stage.OPENED)
	var arrived: bool = _socket.get_available_packet_count() > 0
	while _stage != _Stage.OFFLINE and _socket.get_available_packet_count() > 0:
		if _stage == _Stage.LINKED:
			received.emit(bytes_to_var(_socket.get_packet()))
		else:
			_shake_hands(_socket.get_packet())
	if _stage == _Stage.OFFLINE:
		return false
	var overdue: bool = _stage != _Stage.LINKED and not arrived and Time.get_ticks_msec() > _due_msec
	if overdue or _socket.get_ready_state() == WebSocketPeer.STATE_CLOSED:
		close()
	return arrived


## Returns false if the frame is too large. A frame for a link that has gone is dropped.
func send(frame: Dictionary) -> bool:
	if _stage != _Stage.LINKED or _socket.get_ready_state() != WebSocketPeer.STATE_OPEN:
		return true
	var bytes: PackedByteArray = var_to_bytes(frame)
	return bytes.size() + _socket.get_current_outbound_buffered_amount() <= MAX_FRAME_BYTES and _socket.send(bytes) == OK


func close(retry_msec: int = RETRY_MSEC) -> void:
	var was_linked: bool = is_linked()
	if _socket != null:
		_socket.close(-1)
	_socket = null
	_stage = _Stage.OFFLINE
	_due_msec = Time.get_ticks_msec() + retry_msec
	if was_linked:
		unlinked.emit()


func _dial() -> void:
	_due_msec = Time.get_ticks_msec() + RETRY_MSEC
	var file: FileAccess = FileAccess.open(home_folder().path_join("backend.json"), FileAccess.READ)
	var record: Dictionary = _parse(file.get_as_text()) if file != null else {}
	if not record.has_all(["ws_port", "ws_token"]):
		return
	_secret = str(record.ws_token)
	_socket = WebSocketPeer.new()
	_socket.inbound_buffer_size = BUFFER_BYTES
	_socket.outbound_buffer_size = BUFFER_BYTES
	if _socket.connect_to_url("ws://127.0.0.1:%d" % int(record.ws_port)) == OK:
		_stage = _Stage.CONNECTING
		_due_msec = Time.get_ticks_msec() + HANDSHAKE_MSEC


func _shake_hands(packet: PackedByteArray) -> void:
	var message: Dictionary = _parse(packet.get_string_from_utf8()) if packet.size() <= MAX_HANDSHAKE_BYTES else {}
	match [_stage, str(message.get("type"))]:
		[_Stage.OPENED, "challenge"]:
			_answer(str(message.get("nonce")), str(message.get("proof")))
		[_Stage.PROVED, "handshake_ack"]:
			_stage = _Stage.LINKED
			refusal = ""
			linked.emit()
		[_Stage.PROVED, "refused"]:
			if refusal != str(message.get("reason")):
				refusal = str(message.get("reason"))
				push_warning("gdpilot: ", refusal)
			close(REFUSED_RETRY_MSEC)
		_:
			close()


func _answer(their_nonce: String, their_proof: String) -> void:
	var expected: String = _prove("server", [_nonce, their_nonce])
	if not _crypto.constant_time_compare(expected.to_utf8_buffer(), their_proof.to_utf8_buffer()):
		close()
		return
	var about: String = JSON.stringify(hello)
	_greet({"type": "hello", "hello": about, "proof": _prove("peer", [_nonce, their_nonce, about])}, _Stage.PROVED)


func _greet(message: Dictionary, next: _Stage) -> void:
	_socket.send_text(JSON.stringify(message))
	_stage = next


func _prove(side: String, parts: PackedStringArray) -> String:
	var text: String = "gdpilot\n%d\n%s\n%s" % [PROTOCOL, side, "\n".join(parts)]
	return _crypto.hmac_digest(HashingContext.HASH_SHA256, _secret.to_utf8_buffer(), text.to_utf8_buffer()).hex_encode()


static func _parse(text: String) -> Dictionary:
	var json: JSON = JSON.new()
	return json.data if json.parse(text) == OK and json.data is Dictionary else {}
