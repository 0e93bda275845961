extends Control


func _ready() -> void:
	%Play.grab_focus()


func _on_play_pressed() -> void:
	get_tree().change_scene_to_file("res://level.tscn")
