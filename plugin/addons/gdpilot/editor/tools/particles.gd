@tool
extends "res://addons/gdpilot/generated/editor/particles.gd"

const Presets := preload("../authoring/particle_presets.gd")


func create_particles(parent: Node, node_name: String, preset: String, dimension: String, size: float, color: Variant, properties: Dictionary, process: Dictionary) -> Dictionary:
	var is_spatial: bool = dimension == "3d" if given("dimension") else parent is Node3D
	var tint: Variant = _decode(color, Slots.of_type(TYPE_COLOR, "color")) if color != null else null
	var node: Node = _add_node(parent, "GPUParticles3D" if is_spatial else "GPUParticles2D", node_name)
	if failed():
		return {}
	Presets.apply(node, preset, size, tint)
	if not _assign_all(node.process_material, process) or not _assign_all(node, properties):
		return {}
	return {"node_path": _path_of(node), "node_type": node.get_class()}
