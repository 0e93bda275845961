extends Area2D
## Walks to and fro. Its place depends on physics ticks alone, so every run is the same.

signal touched

## How far to the right of its start it walks, in pixels.
@export var patrol_width: float = 120.0
@export var speed: float = 60.0

var _walked: float = 0.0

@onready var _start_x: float = position.x


func _physics_process(delta: float) -> void:
	_walked += speed * delta
	position.x = _start_x + pingpong(_walked, patrol_width)


func _draw() -> void:
	var body: StyleBoxFlat = StyleBoxFlat.new()
	body.bg_color = Color("f0506e")
	body.corner_radius_top_left = 18
	body.corner_radius_top_right = 18
	for x: float in [-11.0, 0.0, 11.0]:
		draw_colored_polygon([Vector2(x - 6, -19), Vector2(x * 1.4, -35 + absf(x) * 0.4), Vector2(x + 6, -19)], Color("8c2350"))
	draw_style_box(body, Rect2(-19, -26, 38, 26))
	for side: float in [-1.0, 1.0]:
		draw_circle(Vector2(7 * side, -12), 4.5, Color.WHITE, true, -1.0, true)
		draw_circle(Vector2(6 * side, -11), 2.0, Color("221a3d"), true, -1.0, true)
		draw_line(Vector2(2 * side, -15), Vector2(12 * side, -19), Color("221a3d"), 2.0, true)


func _on_body_entered(_body: Node2D) -> void:
	touched.emit()
