@tool
extends SubViewport
## Photographs a copy of a scene in a world of its own, so that the user's scene and view stay as they are.
## It works in an editor with a window, and in the process that renders for a headless one.

const Bounds := preload("bounds.gd")

const LARGEST_SIDE: int = 4096
const MARGIN: float = 1.1
const MAX_ZOOM: float = 8.0
## What is shown around a node that draws nothing.
const EMPTY_RECT: Rect2 = Rect2(-64, -64, 128, 128)
const EMPTY_BOX: AABB = AABB(-Vector3.ONE, Vector3.ONE * 2.0)
const VIEW_DIRECTION: Vector3 = Vector3(0.55, 0.5, 0.8)
## Seen from above, the ground is the whole background. The default one is so dark that it hides dark objects.
const GROUND_COLOR: Color = Color(0.3, 0.33, 0.38)
const FIELD_OF_VIEW: float = 40.0
## Containers sort, text is shaped and CSG is built a frame or two after they enter the tree.
const SETTLING_FRAMES: int = 3


func _init() -> void:
	size = Vector2i(
		ProjectSettings.get_setting("display/window/size/viewport_width"),
		ProjectSettings.get_setting("display/window/size/viewport_height"),
	).clampi(2, LARGEST_SIDE)
	canvas_item_default_texture_filter = ProjectSettings.get_setting("rendering/textures/canvas_textures/default_texture_filter")
	own_world_3d = true
	gui_embed_subwindows = true
	process_mode = PROCESS_MODE_DISABLED


## Takes over the copy. The shot has viewport_type, view (scene, camera or node) and subject, a path from the copy's root.
func photograph(copy: Node, shot: Dictionary) -> Image:
	var cameras: Array[Node] = Bounds.nodes_in_view(copy).filter(func(node: Node) -> bool: return node is Camera2D)
	for camera: Camera2D in cameras:
		camera.enabled = false
		camera.editor_draw_screen = false
	add_child(copy)
	for i: int in SETTLING_FRAMES:
		await get_tree().process_frame
	var subject: Node = copy.get_node(shot.subject)
	if shot.viewport_type == "3d":
		_aim_3d(subject, shot.view)
		_light(copy)
	else:
		disable_3d = true
		_aim_2d(subject, shot.view)
	render_target_update_mode = UPDATE_ALWAYS
	await get_tree().process_frame
	RenderingServer.force_draw(false)
	return get_texture().get_image()


func _aim_2d(subject: Node, view: String) -> void:
	if view == "camera":
		canvas_transform = _seen_through(subject)
		return
	var drawn: Variant = Bounds.in_2d(subject)
	var window: Rect2 = Rect2(Vector2.ZERO, size)
	if view == "scene" and (drawn == null or window.encloses(drawn)):
		return
	var area: Rect2 = drawn if drawn != null else EMPTY_RECT
	if drawn == null and subject is CanvasItem:
		area.position += subject.get_global_transform_with_canvas().origin
	var fit: Vector2 = window.size / (area.size * MARGIN).maxf(1.0)
	var zoom: float = minf(minf(fit.x, fit.y), MAX_ZOOM)
	# Unlike a camera, this moves canvas layers too.
	global_canvas_transform = Transform2D(0.0, Vector2.ONE * zoom, 0.0, window.get_center() - area.get_center() * zoom)


## Where a camera comes to rest. In the editor a Camera2D does not move the view itself.
func _seen_through(camera: Camera2D) -> Transform2D:
	var seen: Vector2 = Vector2(size) / camera.zoom
	var centered: bool = camera.anchor_mode == Camera2D.ANCHOR_MODE_DRAG_CENTER
	var corner: Vector2 = camera.global_position - (seen / 2.0 if centered else Vector2.ZERO)
	if camera.limit_enabled:
		corner = corner.min(Vector2(camera.limit_right, camera.limit_bottom) - seen).max(Vector2(camera.limit_left, camera.limit_top))
	var angle: float = 0.0 if camera.ignore_rotation else camera.global_rotation
	if centered:
		corner += seen / 2.0 - (seen / 2.0).rotated(angle)
	return Transform2D(angle, Vector2.ONE / camera.zoom, 0.0, corner + camera.offset).affine_inverse()


func _aim_3d(subject: Node, view: String) -> void:
	var camera: Camera3D = subject.duplicate(0) if view == "camera" else Camera3D.new()
	for child: Node in camera.get_children():
		child.free()
	add_child(camera)
	camera.make_current()
	if view == "camera":
		camera.global_transform = subject.global_transform
		return
	var drawn: Variant = Bounds.in_3d(subject)
	var box: AABB = drawn if drawn != null else EMPTY_BOX
	if drawn == null and subject is Node3D:
		box.position += subject.global_position
	var distance: float = box.size.length() / 2.0 / sin(deg_to_rad(FIELD_OF_VIEW / 2.0))
	camera.keep_aspect = Camera3D.KEEP_HEIGHT if size.x >= size.y else Camera3D.KEEP_WIDTH
	camera.set_perspective(FIELD_OF_VIEW, distance / 100.0, distance * 100.0)
	camera.look_at_from_position(box.get_center() + VIEW_DIRECTION.normalized() * distance, box.get_center())


## Adds a sun and a sky where the scene has none, as the editor's preview does.
func _light(copy: Node) -> void:
	var nodes: Array[Node] = Bounds.nodes_in_view(copy)
	if not nodes.any(func(node: Node) -> bool: return node is DirectionalLight3D):
		var sun: DirectionalLight3D = DirectionalLight3D.new()
		sun.rotation_degrees = Vector3(-55, 15, 0)
		add_child(sun)
	if not nodes.any(func(node: Node) -> bool: return node is WorldEnvironment):
		var sky: WorldEnvironment = WorldEnvironment.new()
		sky.environment = Environment.new()
		sky.environment.background_mode = Environment.BG_SKY
		sky.environment.sky = Sky.new()
		sky.environment.sky.sky_material = ProceduralSkyMaterial.new()
		sky.environment.sky.sky_material.ground_bottom_color = GROUND_COLOR
		add_child(sky)
