@tool
extends RefCounted
## The first text of a script that is created without content.

const BASES: Dictionary[String, String] = {
	"empty": "Node", "node": "Node", "characterbody2d": "CharacterBody2D", "characterbody3d": "CharacterBody3D",
	"area2d": "Area2D", "area3d": "Area3D",
}

const NODE: String = """

func _ready() -> void:
	pass


func _process(_delta: float) -> void:
	pass
"""

const BODY: String = """
@export var speed: float = {speed}


func _physics_process(_delta: float) -> void:
	var direction: Vector2 = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	velocity = {direction} * speed
	move_and_slide()
"""

const AREA: String = """

func _ready() -> void:
	body_entered.connect(_on_body_entered)


func _on_body_entered(_body: Node{space}) -> void:
	pass
"""

const CSHARP: String = """using Godot;

public partial class {name} : {base}
{
{members}}
"""

const CSHARP_NODE: String = """    public override void _Ready()
    {
    }

    public override void _Process(double delta)
    {
    }
"""

const CSHARP_BODY: String = """    public override void _PhysicsProcess(double delta)
    {
        MoveAndSlide();
    }
"""


## The plain templates extend the class of the node that the script is for, which may be null.
static func text(template: String, path: String, node: Node) -> String:
	var base: String = node.get_class() if node != null and BASES[template] == "Node" else BASES[template]
	var is_body: bool = template.begins_with("characterbody")
	if path.get_extension() == "cs":
		var members: String = "" if template == "empty" else CSHARP_BODY if is_body else CSHARP_NODE
		# Godot finds a C# class by its file's name.
		return CSHARP.format({"name": path.get_file().get_basename(), "base": base, "members": members})
	var body: String = "" if template == "empty" else NODE if template == "node" else BODY if is_body else AREA
	var in_space: bool = template.ends_with("3d")
	return "extends %s\n" % base + body.format({
		"space": "3D" if in_space else "2D",
		"speed": "5.0" if in_space else "300.0",
		"direction": "Vector3(direction.x, 0.0, direction.y)" if in_space else "direction",
	})
