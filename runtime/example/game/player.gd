extends CharacterBody2D

signal jumped

const GRAVITY: float = 1800.0

## In pixels. The ledge that the goal stands on is 96 high.
@export var jump_height: float = 120.0
## In pixels a second.
@export var speed: float = 240.0

var _facing: float = 1.0


func _physics_process(delta: float) -> void:
	var direction: float = Input.get_axis("move_left", "move_right")
	velocity.x = direction * speed
	velocity.y += GRAVITY * delta
	if Input.is_action_just_pressed("jump") and is_on_floor():
		jump()
	move_and_slide()
	if direction != 0.0:
		_facing = signf(direction)
		queue_redraw()


func _draw() -> void:
	var body: StyleBoxFlat = StyleBoxFlat.new()
	body.bg_color = Color("5ee0d0")
	body.border_color = Color("2fa8a8")
	body.border_width_bottom = 7
	body.set_corner_radius_all(11)
	draw_style_box(body, Rect2(-18, -42, 36, 42))
	for x: float in [-4.0, 9.0]:
		draw_circle(Vector2(x * _facing, -27), 5.5, Color.WHITE, true, -1.0, true)
		draw_circle(Vector2((x + 1.5) * _facing, -27), 2.5, Color("221a3d"), true, -1.0, true)


func jump() -> void:
	var launch_speed: float = sqrt(2.0 * GRAVITY * jump_height)
	velocity.y = -launch_speed
	jumped.emit()
