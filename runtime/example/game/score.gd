extends Node
## The state of the current attempt. An autoload, so it outlives the level.

signal changed

var coins: int = 0
var falls: int = 0
var finished: bool = false


func reset() -> void:
	coins = 0
	falls = 0
	finished = false
	changed.emit()


func add_coins(amount: int) -> void:
	coins += amount
	changed.emit()


func add_fall() -> void:
	falls += 1
	changed.emit()


func finish() -> void:
	finished = true
	changed.emit()
