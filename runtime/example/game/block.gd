@tool
extends StaticBody2D
## A piece of ground. It draws itself over the rectangle of its collision shape.


func _draw() -> void:
	var shape: CollisionShape2D = $Shape
	var area: Rect2 = shape.transform * shape.shape.get_rect()
	var style: StyleBoxFlat = StyleBoxFlat.new()
	style.bg_color = Color("2b2147")
	style.set_corner_radius_all(8)
	draw_style_box(style, area)
	for i: int in int(area.get_area() / 2400.0):
		var pebble: Vector2 = Vector2(16 + i * 137 % int(area.size.x - 32), 28 + i * 53 % int(area.size.y - 36))
		draw_circle(area.position + pebble, 2.0 + i % 3, Color("3a2d5c"), true, -1.0, true)
	style.bg_color = Color("6fd08c")
	style.border_color = Color("3f9c7a")
	style.border_width_bottom = 5
	draw_style_box(style, Rect2(area.position, Vector2(area.size.x, 16)))
