@tool
extends FoldableContainer
## A Configure button for each MCP client.

const Program := preload("program.gd")

const CLIENTS: JSON = preload("clients.json")

var _outcome: Label = Label.new()


func _init() -> void:
	title = "Set Up a Client"
	name = "Setup"
	folded = true
	var rows: GridContainer = GridContainer.new()
	rows.columns = 2
	for client: Dictionary in CLIENTS.data:
		var label: Label = Label.new()
		label.text = client.title
		label.size_flags_horizontal = SIZE_EXPAND_FILL
		rows.add_child(label)
		var button: Button = Button.new()
		button.name = client.name
		button.text = "Configure"
		button.tooltip_text = "Adds gdpilot to %s." % client.get("project", "this client's own configuration")
		button.pressed.connect(_configure.bind(client.name))
		rows.add_child(button)
	_outcome.name = "Outcome"
	_outcome.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_outcome.hide()
	var column: VBoxContainer = VBoxContainer.new()
	column.add_child(_outcome)
	column.add_child(rows)
	add_child(column)


func _configure(client: String) -> void:
	var result: Dictionary = Program.run(["configure", client, "--project", ProjectSettings.globalize_path("res://")])
	_outcome.text = result.output
	_outcome.add_theme_color_override(&"font_color", get_theme_color(&"success_color" if result.ok else &"error_color", &"Editor"))
	_outcome.show()
