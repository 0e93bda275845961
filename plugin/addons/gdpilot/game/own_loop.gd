@tool
extends RefCounted
## A project's own main loop, which the --script that brings the probe would displace.

const SETTING: String = "application/run/main_loop_type"


## The script of the project's main loop, or "" if it uses an engine class.
static func script_path() -> String:
	for known: Dictionary in ProjectSettings.get_global_class_list():
		if known["class"] == ProjectSettings.get_setting(SETTING):
			return known.path
	return ""


## The probe is a node, so it needs a main loop that is a SceneTree.
static func has_tree() -> bool:
	if script_path() == "":
		return ProjectSettings.get_setting(SETTING) in ["", "SceneTree"]
	var own: Script = load(script_path())
	# A script that does not compile has no base, and the game is the one to report that.
	return own == null or own.get_instance_base_type() in [&"", &"SceneTree"]


## Gives the running tree the project's script, and starts it as the engine would have.
static func hand_over(tree: SceneTree) -> void:
	tree.set_script(load(script_path()))
	if tree.has_method("_initialize"):
		tree.call("_initialize")
