@tool
extends "res://addons/gdpilot/generated/game/runtime_performance.gd"

const MAX_TREND_MSEC: int = 60000
const BYTES_PER_MB: float = 1024.0 * 1024.0


func get_runtime_performance_snapshot() -> Dictionary:
	var memory: Dictionary = _memory()
	return memory.merged({
		"fps": Engine.get_frames_per_second(),
		"frame_time_sec": Performance.get_monitor(Performance.TIME_PROCESS),
		"physics_frame_time_sec": Performance.get_monitor(Performance.TIME_PHYSICS_PROCESS),
		"rendered_objects_in_frame": _count(Performance.RENDER_TOTAL_OBJECTS_IN_FRAME),
		"draw_calls_in_frame": _count(Performance.RENDER_TOTAL_DRAW_CALLS_IN_FRAME),
		"memory_static_mb": snappedf(memory.memory_static_bytes / BYTES_PER_MB, 0.01),
		"current_scene": _scene_path(),
		"node_count": Nodes.flatten(_tree().root).size(),
	})


func get_runtime_memory_trend(sample_count: int, sample_interval_ms: int) -> Dictionary:
	var span_msec: int = (sample_count - 1) * sample_interval_ms
	if span_msec > MAX_TREND_MSEC:
		return fail(Code.LIMIT_EXCEEDED, "These samples would take %d ms, and the limit is %d." % [span_msec, MAX_TREND_MSEC])
	var samples: Array[Dictionary] = []
	# The first wait makes objects of its own, which must not count as growth.
	await _next_frame()
	var start_msec: int = Time.get_ticks_msec()
	while samples.size() < sample_count and not request.cancelled:
		await _until(func() -> bool: return false, start_msec + samples.size() * sample_interval_ms - Time.get_ticks_msec())
		await _next_frame()
		samples.append(_memory().merged({"elapsed_ms": Time.get_ticks_msec() - start_msec}))
	if request.cancelled:
		return {}
	return {
		"sample_count": samples.size(),
		"sample_interval_ms": sample_interval_ms,
		"memory_static_delta_bytes": samples[-1].memory_static_bytes - samples[0].memory_static_bytes,
		"object_count_delta": samples[-1].object_count - samples[0].object_count,
		"resource_count_delta": samples[-1].resource_count - samples[0].resource_count,
		"current_scene": _scene_path(),
		"samples": samples,
	}


func _memory() -> Dictionary:
	return {
		"memory_static_bytes": _count(Performance.MEMORY_STATIC),
		"object_count": _count(Performance.OBJECT_COUNT),
		"resource_count": _count(Performance.OBJECT_RESOURCE_COUNT),
		"orphan_node_count": _count(Performance.OBJECT_ORPHAN_NODE_COUNT),
	}


func _count(monitor: Performance.Monitor) -> int:
	return int(Performance.get_monitor(monitor))
