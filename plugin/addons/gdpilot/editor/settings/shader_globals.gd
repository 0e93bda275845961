@tool
extends RefCounted
## Global shader uniforms: the settings under shader_globals/, each a dictionary of its type's name and its value.

const SECTION: String = "shader_globals/"
## The type of the stored value, in the order of RenderingServer.GlobalShaderParameterType. A texture is stored as its path.
const TYPES: Dictionary[String, int] = {
	"bool": TYPE_BOOL, "bvec2": TYPE_INT, "bvec3": TYPE_INT, "bvec4": TYPE_INT,
	"int": TYPE_INT, "ivec2": TYPE_VECTOR2I, "ivec3": TYPE_VECTOR3I, "ivec4": TYPE_VECTOR4I, "rect2i": TYPE_RECT2I,
	"uint": TYPE_INT, "uvec2": TYPE_VECTOR2I, "uvec3": TYPE_VECTOR3I, "uvec4": TYPE_VECTOR4I,
	"float": TYPE_FLOAT, "vec2": TYPE_VECTOR2, "vec3": TYPE_VECTOR3, "vec4": TYPE_VECTOR4, "color": TYPE_COLOR, "rect2": TYPE_RECT2,
	"mat2": TYPE_PACKED_FLOAT32_ARRAY, "mat3": TYPE_BASIS, "mat4": TYPE_PROJECTION,
	"transform_2d": TYPE_TRANSFORM2D, "transform": TYPE_TRANSFORM3D,
	"sampler2D": TYPE_STRING, "sampler2DArray": TYPE_STRING, "sampler3D": TYPE_STRING, "samplerCube": TYPE_STRING,
	"samplerExternalOES": TYPE_STRING,
}


static func is_entry(value: Variant) -> bool:
	return value is Dictionary and value.size() == 2 and value.has("value") and value.get("type") is String and TYPES.has(value.type)


## Tells the renderer, which reads these settings only as it starts. Shaders that use the uniform then compile.
static func declare(setting: String, entry: Variant) -> void:
	var name: String = setting.trim_prefix(SECTION)
	RenderingServer.global_shader_parameter_remove(name)
	if is_entry(entry):
		var value: Variant = entry.value
		if value is String:
			value = load(value) if value != "" and ResourceLoader.exists(value) else null
		RenderingServer.global_shader_parameter_add(name, TYPES.keys().find(entry.type) as RenderingServer.GlobalShaderParameterType, value)
