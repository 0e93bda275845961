@tool
extends "res://addons/gdpilot/generated/game/runtime_screenshot.gd"

const Picture := preload("../../core/picture.gd")


func get_runtime_screenshot(save_path: String, format: String, viewport: Viewport, max_size: int) -> Dictionary:
	if _Endpoint.is_headless():
		var hint: String = "Call run_project or launch_game with render: true, which uses Xvfb where there is no display."
		return fail(Code.NO_DISPLAY, "The game is headless, so it draws nothing.", hint)
	format = _format_for(save_path, format)
	if failed():
		return {}
	# Changes, and a change of scene, reach the renderer at the end of a frame.
	await _next_frame()
	if not is_instance_valid(viewport) or not viewport.is_inside_tree() or (viewport is Window and not viewport.visible):
		return fail(Code.NOT_ALLOWED, "The viewport is hidden or gone, so it has no picture.", "Leave out viewport_path.")
	var image: Image = _render(viewport)
	if image == null or image.is_empty():
		return fail(Code.NO_DISPLAY, "The renderer has no picture of %s." % _path_of(viewport), "Check that the viewport has a size.")
	if save_path != "":
		_save(save_path, Picture.encode(image, format))
	return Picture.result(image, max_size, format).merged({
		"save_path": save_path,
		"format": format,
		"viewport_path": _path_of(viewport),
		"width": image.get_width(),
		"height": image.get_height(),
		"size": "%dx%d" % [image.get_width(), image.get_height()],
		"current_scene": _scene_path(),
	})


func _format_for(save_path: String, format: String) -> String:
	var of_path: String = save_path.get_extension().to_lower().replace("jpeg", "jpg")
	if of_path != "" and format not in ["", of_path]:
		fail(Code.INVALID_ARGUMENT, "The format is %s, but save_path names a %s file." % [format, of_path], "Leave out format.")
	return of_path if of_path != "" else format if format != "" else "png"


## Draws a frame now, since a paused, frozen or minimised game may not have drawn one lately.
func _render(viewport: Viewport) -> Image:
	var mode: RenderingServer.ViewportUpdateMode = RenderingServer.viewport_get_update_mode(viewport.get_viewport_rid())
	RenderingServer.viewport_set_update_mode(viewport.get_viewport_rid(), RenderingServer.VIEWPORT_UPDATE_ALWAYS)
	RenderingServer.force_draw(false)
	RenderingServer.viewport_set_update_mode(viewport.get_viewport_rid(), mode)
	var image: Image = viewport.get_texture().get_image()
	if image != null and viewport.use_hdr_2d:
		image.convert(Image.FORMAT_RGBA8)
		image.linear_to_srgb()
	return image


## Written beside its place and moved there, so that a failure leaves an older picture whole.
func _save(path: String, bytes: PackedByteArray) -> void:
	var draft: String = path + ".tmp"
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	var file: FileAccess = FileAccess.open(draft, FileAccess.WRITE)
	var written: bool = file != null and file.store_buffer(bytes)
	file = null
	if not written or DirAccess.rename_absolute(draft, path) != OK:
		DirAccess.remove_absolute(draft)
		fail(Code.IO_ERROR, "%s could not be written." % path)
