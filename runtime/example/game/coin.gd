extends Area2D

signal collected

@export var value: int = 1


func _draw() -> void:
	draw_circle(Vector2.ZERO, 22.0, Color("ffd75e", 0.18), true, -1.0, true)
	draw_circle(Vector2.ZERO, 14.0, Color("f0a030"), true, -1.0, true)
	draw_circle(Vector2.ZERO, 11.0, Color("ffd75e"), true, -1.0, true)
	draw_line(Vector2(0, -6), Vector2(0, 6), Color("f0a030"), 3.0)


func _on_body_entered(_body: Node2D) -> void:
	Score.add_coins(value)
	collected.emit()
	queue_free()
