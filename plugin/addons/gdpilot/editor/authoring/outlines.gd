@tool
extends RefCounted
## The pixels of textures, and the polygons around the opaque ones.

## How far, in pixels, an outline may stray in order to have fewer points.
const TOLERANCE: float = 1.0


## A copy of a texture's pixels as RGBA8, or null if it has none to give.
static func pixels_of(texture: Texture2D) -> Image:
	var image: Image = texture.get_image() if texture != null else null
	if image == null:
		return null
	image = image.duplicate()
	image.decompress()
	image.clear_mipmaps()
	image.convert(Image.FORMAT_RGBA8)
	return image


static func trace(image: Image, placement: Transform2D) -> Array[PackedVector2Array]:
	var mask: BitMap = BitMap.new()
	mask.create_from_image_alpha(image)
	var polygons: Array[PackedVector2Array] = []
	for polygon: PackedVector2Array in mask.opaque_to_polygons(Rect2i(Vector2i.ZERO, image.get_size()), TOLERANCE):
		polygons.append(placement * polygon)
	return polygons


static func corners(rect: Rect2) -> PackedVector2Array:
	return [rect.position, Vector2(rect.end.x, rect.position.y), rect.end, Vector2(rect.position.x, rect.end.y)]
