@tool
extends RefCounted
## Turns an image into the part of a result that becomes an MCP image block.

const JPEG_QUALITY: float = 0.85


## Returns {"_picture": ...} to merge into a result. The longest side is cut to max_size unless that is 0.
static func result(image: Image, max_size: int, format: String = "png") -> Dictionary:
	var longest: int = maxi(image.get_width(), image.get_height())
	if max_size > 0 and longest > max_size:
		var size: Vector2i = Vector2i((image.get_size() * (float(max_size) / longest)).round()).maxi(1)
		image = image.duplicate()
		image.resize(size.x, size.y, Image.INTERPOLATE_LANCZOS)
	return {"_picture": {"data": encode(image, format), "mime_type": "image/png" if format == "png" else "image/jpeg"}}


static func encode(image: Image, format: String) -> PackedByteArray:
	return image.save_png_to_buffer() if format == "png" else image.save_jpg_to_buffer(JPEG_QUALITY)
