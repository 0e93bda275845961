@tool
extends "res://addons/gdpilot/generated/game/runtime_materials.gd"

## In the order in which the renderer prefers them.
const TARGETS: Array[String] = ["material_override", "surface_override", "material", "mesh"]


func get_runtime_material_state(node: Node, material_target: String, surface_index: int) -> Dictionary:
	var target: String = _resolve(node, material_target, surface_index)
	if failed():
		return {}
	var material: Material = _material_at(node, target, surface_index)
	var properties: Dictionary = _read_properties(material, true)
	if material is ShaderMaterial and material.shader != null:
		# A built-in shader would bring its whole source.
		properties.shader = material.shader.resource_path
	return {
		"node_path": _path_of(node),
		"material_class": material.get_class(),
		"material_target": target,
		"is_shader_material": material is ShaderMaterial,
		"resource_path": material.resource_path,
		"properties": properties,
	}


func get_runtime_shader_parameters(node: Node, material_target: String, surface_index: int) -> Dictionary:
	var material: ShaderMaterial = _shader_material(node, material_target, surface_index)
	if failed():
		return {}
	var parameters: Array[Dictionary] = []
	for uniform: Dictionary in material.shader.get_shader_uniform_list():
		parameters.append({
			"name": uniform.name,
			"type": type_string(uniform.type),
			"value": _value_of(material, uniform),
			"is_set": material.get_shader_parameter(uniform.name) != null,
		})
	return {"node_path": _path_of(node), "parameters": parameters, "count": parameters.size()}


func set_runtime_shader_parameter(
	node: Node, parameter_name: String, value: Variant, material_target: String, surface_index: int
) -> Dictionary:
	var material: ShaderMaterial = _shader_material(node, material_target, surface_index)
	if failed():
		return {}
	var uniforms: Dictionary[String, Dictionary] = {}
	for uniform: Dictionary in material.shader.get_shader_uniform_list():
		uniforms[uniform.name] = uniform
	if not uniforms.has(parameter_name):
		return _fail_unknown("The shader", "uniform", parameter_name, uniforms.keys(), "Call get_runtime_shader_parameters to see them.")
	var uniform: Dictionary = uniforms[parameter_name]
	var wanted: Variant = _decode(value, uniform) if value != null else null
	if failed():
		return {}
	var change: Dictionary = {"node_path": _path_of(node), "parameter_name": parameter_name, "old_value": _value_of(material, uniform)}
	material.set_shader_parameter(parameter_name, wanted)
	return change.merged({"new_value": _value_of(material, uniform)})


func _value_of(material: ShaderMaterial, uniform: Dictionary) -> Variant:
	var value: Variant = material.get_shader_parameter(uniform.name)
	if value == null:
		value = RenderingServer.shader_get_parameter_default(material.shader.get_rid(), uniform.name)
	return _encode(value, uniform)


func _shader_material(node: Node, material_target: String, surface: int) -> ShaderMaterial:
	var material: Material = _material_at(node, _resolve(node, material_target, surface), surface)
	if material is ShaderMaterial and material.shader != null:
		return material
	if material != null:
		var message: String = "The material of %s is a %s with no shader of its own." % [node.name, material.get_class()]
		fail(Code.WRONG_TYPE, message, "Call get_runtime_material_state to see its properties.")
	return null


## The target that holds a material, or "" with the call failed.
func _resolve(node: Node, wanted: String, surface: int) -> String:
	if node is MeshInstance3D and surface > 0 and surface >= node.get_surface_override_material_count():
		fail(Code.INVALID_ARGUMENT, "%s has %d surfaces, numbered from 0." % [node.name, node.get_surface_override_material_count()])
		return ""
	var held: Array[String] = TARGETS.filter(func(target: String) -> bool: return _material_at(node, target, surface) != null)
	if held.is_empty():
		fail(Code.NOT_FOUND, "%s has no material." % _path_of(node), "Name a node that has one.")
	elif wanted != "auto" and wanted not in held:
		fail(Code.NOT_FOUND, "%s has no %s, only: %s." % [node.name, wanted, ", ".join(held)], "Leave out material_target.")
	return "" if failed() else held[0] if wanted == "auto" else wanted


func _material_at(node: Node, target: String, surface: int) -> Material:
	var has_surface: bool = node is MeshInstance3D and surface < node.get_surface_override_material_count()
	match target:
		"material_override":
			return node.get(target) as Material
		"material":
			var inherits: bool = node is CanvasItem and node.use_parent_material and node.get_parent() is CanvasItem
			return _material_at(node.get_parent(), target, surface) if inherits else node.get(target) as Material
		"surface_override" when has_surface:
			return node.get_surface_override_material(surface)
		"mesh" when has_surface:
			return node.mesh.surface_get_material(surface)
	return null
