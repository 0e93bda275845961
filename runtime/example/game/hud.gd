extends CanvasLayer


func _ready() -> void:
	Score.changed.connect(_show_score)
	_show_score()


func _show_score() -> void:
	$Coins.text = "Coins: %d" % Score.coins
	$Message.text = "You made it!" if Score.finished else ""
