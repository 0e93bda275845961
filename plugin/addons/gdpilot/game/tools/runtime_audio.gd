@tool
extends "res://addons/gdpilot/generated/game/runtime_audio.gd"


func list_runtime_audio_buses() -> Dictionary:
	return {"buses": range(AudioServer.bus_count).map(_describe), "count": AudioServer.bus_count}


func get_runtime_audio_bus(bus_name: String) -> Dictionary:
	var bus: int = _find_bus(bus_name)
	return {} if failed() else _describe(bus)


func update_runtime_audio_bus(bus_name: String, volume_db: float, mute: bool, solo: bool, bypass_effects: bool) -> Dictionary:
	var bus: int = _find_bus(bus_name)
	if failed():
		return {}
	if given("volume_db"):
		AudioServer.set_bus_volume_db(bus, volume_db)
	if given("mute"):
		AudioServer.set_bus_mute(bus, mute)
	if given("solo"):
		AudioServer.set_bus_solo(bus, solo)
	if given("bypass_effects"):
		AudioServer.set_bus_bypass_effects(bus, bypass_effects)
	return _describe(bus)


func _find_bus(bus_name: String) -> int:
	var bus: int = AudioServer.get_bus_index(bus_name)
	if bus < 0:
		var names: Array = range(AudioServer.bus_count).map(AudioServer.get_bus_name)
		_fail_unknown("The game", "audio bus", bus_name, names, "Call list_runtime_audio_buses to see them.")
	return bus


func _describe(bus: int) -> Dictionary:
	return {
		"index": bus,
		"name": AudioServer.get_bus_name(bus),
		"volume_db": AudioServer.get_bus_volume_db(bus),
		"mute": AudioServer.is_bus_mute(bus),
		"solo": AudioServer.is_bus_solo(bus),
		"bypass_effects": AudioServer.is_bus_bypassing_effects(bus),
		"send": AudioServer.get_bus_send(bus),
		"effect_count": AudioServer.get_bus_effect_count(bus),
	}
