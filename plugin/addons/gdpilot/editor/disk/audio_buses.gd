@tool
extends RefCounted
## The editor reads the project's bus layout once, as it starts, and holds it in the audio server.

const SETTING: String = "audio/buses/default_bus_layout"


static func path() -> String:
	return ResourceUID.ensure_path(ProjectSettings.get_setting(SETTING))


## Gives the audio server the layout that is on disk.
static func take_in() -> void:
	var layout: AudioBusLayout = AudioBusLayout.new()
	if FileAccess.file_exists(path()):
		layout = ResourceLoader.load(path(), "", ResourceLoader.CACHE_MODE_IGNORE) as AudioBusLayout
	if layout != null:
		AudioServer.set_bus_layout(layout)
		# The Audio panel redraws on this signal, which loading a layout does not send.
		AudioServer.bus_layout_changed.emit()
