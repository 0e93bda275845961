@tool
extends Node2D
## The evening sky and the hills behind the menu and the level.

const SIZE: Vector2 = Vector2(960, 540)
const SKY: Array[Color] = [Color("1f1a4d"), Color("7a3f86"), Color("f08a6c"), Color("ffc98a")]
const BAND_HEIGHT: float = 140.0


func _draw() -> void:
	for i: int in SKY.size() - 1:
		var top: float = i * BAND_HEIGHT
		var bottom: float = top + BAND_HEIGHT
		draw_polygon(
			[Vector2(0, top), Vector2(SIZE.x, top), Vector2(SIZE.x, bottom), Vector2(0, bottom)],
			[SKY[i], SKY[i], SKY[i + 1], SKY[i + 1]],
		)
	for i: int in 46:
		var star: Vector2 = Vector2(i * i * 83 % 953, i * 59 % 173)
		draw_circle(star, 0.6 + i % 3 * 0.35, Color(1, 1, 1, 0.9 - star.y / 220.0), true, -1.0, true)
	for ring: int in 4:
		draw_circle(Vector2(330, 300), 58.0 + ring * 22.0, Color("fff0c2", 0.1 if ring > 0 else 1.0), true, -1.0, true)
	_draw_hills(335.0, 34.0, 0.6, Color("b0608c"))
	_draw_hills(375.0, 26.0, 2.9, Color("7d477f"))
	_draw_hills(420.0, 18.0, 5.0, Color("53356e"))


func _draw_hills(level: float, height: float, phase: float, color: Color) -> void:
	var ridge: PackedVector2Array = []
	for x: int in range(0, int(SIZE.x) + 1, 12):
		ridge.append(Vector2(x, level + height * (sin(x * 0.008 + phase) + 0.4 * sin(x * 0.021 + phase * 2.0))))
	draw_colored_polygon(ridge + PackedVector2Array([SIZE, Vector2(0, SIZE.y)]), color)
	draw_polyline(ridge, color, 1.0, true)
