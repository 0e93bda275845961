extends Node2D

@onready var _player: CharacterBody2D = $Player
@onready var _start: Vector2 = _player.position


func _ready() -> void:
	Score.reset()


func _on_enemy_touched() -> void:
	Score.add_fall()
	_player.position = _start
	_player.velocity = Vector2.ZERO


func _on_goal_body_entered(_body: Node2D) -> void:
	Score.finish()
	_player.set_physics_process(false)
