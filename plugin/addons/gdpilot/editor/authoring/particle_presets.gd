@tool
extends RefCounted
## Starting points for particle effects. Lengths are in metres with y up, and are turned into pixels for 2D.
## None adds its light to the picture, which turns a flame white against a bright sky.

const PIXELS_PER_METRE: float = 64.0
const DOT_PIXELS: int = 32
const DEFAULTS: Dictionary = {
	"burst": false, "spread": 10.0, "gravity": 0.0, "direction": 1.0, "area": Vector3.ZERO, "stretch": 1.0,
	"damping": 0.0, "growth": Vector2.ONE,
}
## speed is the least and the greatest; growth is the size at birth and at death; area is half the emitting box.
const PRESETS: Dictionary[String, Dictionary] = {
	"fire": {
		"amount": 48, "lifetime": 0.9, "size": 0.55, "speed": Vector2(0.5, 1.0), "gravity": 1.2,
		"area": Vector3(0.15, 0.05, 0.15), "growth": Vector2(1.0, 0.2), "colors": ["#ffe066", "#ff6a10d0", "#a0100000"],
	},
	"smoke": {
		"amount": 28, "lifetime": 2.5, "size": 1.1, "speed": Vector2(0.5, 0.8), "spread": 15.0, "gravity": 0.1,
		"area": Vector3(0.1, 0.05, 0.1), "growth": Vector2(0.35, 1.0), "colors": ["#707070a0", "#90909070", "#b0b0b000"],
	},
	"sparks": {
		"amount": 40, "lifetime": 0.8, "size": 0.1, "speed": Vector2(2.5, 4.5), "spread": 50.0, "gravity": -9.8,
		"colors": ["#fff080", "#ffb030", "#ff400000"],
	},
	"explosion": {
		"amount": 64, "lifetime": 0.7, "burst": true, "size": 0.7, "speed": Vector2(1.5, 5.0), "spread": 180.0,
		"damping": 5.0, "growth": Vector2(1.0, 0.3), "colors": ["#ffe066", "#ff7018d0", "#40100000"],
	},
	"rain": {
		"amount": 400, "lifetime": 1.0, "size": 0.04, "stretch": 10.0, "speed": Vector2(10.0, 12.0), "direction": -1.0, "spread": 0.0,
		"area": Vector3(9.0, 0.1, 9.0), "colors": ["#b0c8ffc0", "#b0c8ffc0"],
	},
	"snow": {
		"amount": 300, "lifetime": 8.0, "size": 0.12, "speed": Vector2(1.0, 1.5), "direction": -1.0, "spread": 20.0,
		"area": Vector3(9.0, 0.1, 9.0), "colors": ["#ffffff", "#ffffff", "#ffffff00"],
	},
}


## [param color] is a Color, or null for the preset's own.
static func apply(node: Node, name: String, size: float, color: Variant) -> void:
	var preset: Dictionary = PRESETS[name].merged(DEFAULTS)
	var is_flat: bool = node is GPUParticles2D
	var unit: float = size * (PIXELS_PER_METRE if is_flat else 1.0)
	node.amount = preset.amount
	node.lifetime = preset.lifetime
	node.emitting = not preset.burst
	node.one_shot = preset.burst
	node.explosiveness = 1.0 if preset.burst else 0.0
	node.preprocess = 0.0 if preset.burst else preset.lifetime
	node.process_material = _process_material(preset, unit, is_flat, color)
	# Particles vanish once this box is off screen.
	var reach: float = unit * (
		preset.area.x + preset.size + preset.lifetime * (preset.speed.y + absf(preset.gravity) * preset.lifetime / 2.0)
	)
	if is_flat:
		node.visibility_rect = Rect2().grow(reach)
		node.texture = _dot(preset.stretch)
	else:
		node.visibility_aabb = AABB().grow(reach)
		node.draw_pass_1 = _quad(preset)


static func _process_material(preset: Dictionary, unit: float, is_flat: bool, color: Variant) -> ParticleProcessMaterial:
	var up: Vector3 = Vector3.DOWN if is_flat else Vector3.UP
	var process: ParticleProcessMaterial = ParticleProcessMaterial.new()
	process.particle_flag_disable_z = is_flat
	process.direction = up * preset.direction
	process.spread = preset.spread
	process.initial_velocity = preset.speed * unit
	process.gravity = up * preset.gravity * unit
	process.damping = Vector2.ONE * preset.damping * unit
	process.scale = Vector2(0.7, 1.0) * preset.size * unit / (DOT_PIXELS if is_flat else 1)
	process.emission_shape = ParticleProcessMaterial.EMISSION_SHAPE_BOX
	process.emission_box_extents = preset.area * unit
	process.scale_curve = _slope(preset.growth)
	process.color_ramp = _ramp(preset.colors, color)
	return process


static func _slope(ends: Vector2) -> CurveTexture:
	var texture: CurveTexture = CurveTexture.new()
	texture.curve = Curve.new()
	texture.curve.add_point(Vector2(0.0, ends.x))
	texture.curve.add_point(Vector2(1.0, ends.y))
	return texture


static func _ramp(colors: Array, color: Variant) -> GradientTexture1D:
	var texture: GradientTexture1D = GradientTexture1D.new()
	texture.gradient = Gradient.new()
	texture.gradient.offsets = range(colors.size()).map(func(i: int) -> float: return i / (colors.size() - 1.0))
	texture.gradient.colors = colors.map(
		func(own: String) -> Color: return Color(own) if color == null else Color(color, color.a * Color(own).a)
	)
	return texture


static func _dot(stretch: float) -> GradientTexture2D:
	var texture: GradientTexture2D = GradientTexture2D.new()
	texture.gradient = Gradient.new()
	texture.gradient.colors = [Color.WHITE, Color(Color.WHITE, 0.0)]
	texture.gradient.offsets = [0.2, 1.0]
	texture.width = DOT_PIXELS
	texture.height = roundi(DOT_PIXELS * stretch)
	texture.fill = GradientTexture2D.FILL_RADIAL
	texture.fill_from = Vector2(0.5, 0.5)
	texture.fill_to = Vector2(1.0, 0.5)
	return texture


static func _quad(preset: Dictionary) -> QuadMesh:
	var material: StandardMaterial3D = StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.billboard_mode = BaseMaterial3D.BILLBOARD_PARTICLES
	material.billboard_keep_scale = true
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	material.albedo_texture = _dot(1.0)
	var quad: QuadMesh = QuadMesh.new()
	quad.size = Vector2(1.0, preset.stretch)
	quad.material = material
	return quad
