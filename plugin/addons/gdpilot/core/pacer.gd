@tool
extends RefCounted
## Shortens the engine's sleep between frames while an agent is at work, and gives it back afterwards.
## An unfocused editor sleeps 100 ms a frame, which every call would otherwise wait for.

## Sleep in a burst of calls, and how long after the last call a burst lasts.
const BURST_SLEEP_USEC: int = 1000
const BURST_MSEC: int = 500
## Sleep while the agent thinks between calls.
const ALERT_SLEEP_USEC: int = 6900
const ALERT_MSEC: int = 45000
const DOZE_MSEC: int = 100
const DOZE_NAP_USEC: int = 2000

var _last_call_msec: int = -ALERT_MSEC
var _own_sleep_usec: int = -1
var _engine_sleep_usec: int


func note_call() -> void:
	_last_call_msec = Time.get_ticks_msec()


## Called every frame, because a change of focus rewrites the engine's value.
func update() -> void:
	var idle_msec: int = Time.get_ticks_msec() - _last_call_msec
	if idle_msec >= ALERT_MSEC:
		restore()
		return
	if OS.low_processor_usage_mode_sleep_usec != _own_sleep_usec:
		_engine_sleep_usec = OS.low_processor_usage_mode_sleep_usec
	# One below the engine's value at most, so that a rewrite is always noticed.
	_own_sleep_usec = clampi(_engine_sleep_usec - 1, 0, BURST_SLEEP_USEC if idle_msec < BURST_MSEC else ALERT_SLEEP_USEC)
	OS.low_processor_usage_mode_sleep_usec = _own_sleep_usec


## Holds the frame back until something arrives. Listening costs far less than the frames of an idle editor.
func doze(has_news: Callable) -> void:
	var start_msec: int = Time.get_ticks_msec()
	if start_msec - _last_call_msec >= BURST_MSEC:
		while not has_news.call() and Time.get_ticks_msec() - start_msec < DOZE_MSEC:
			OS.delay_usec(DOZE_NAP_USEC)


func restore() -> void:
	if OS.low_processor_usage_mode_sleep_usec == _own_sleep_usec:
		OS.low_processor_usage_mode_sleep_usec = _engine_sleep_usec
	_own_sleep_usec = -1
