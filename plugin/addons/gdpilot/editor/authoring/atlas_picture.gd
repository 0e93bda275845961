@tool
extends RefCounted
## Draws an atlas with gaps between its tiles and numbers along its edges. It needs no renderer.

const Outlines := preload("outlines.gd")

## The digits 0 to 9 as 3 by 5 pixels, row by row from the highest bit.
const DIGITS: Array[int] = [0x7B6F, 0x2C97, 0x73E7, 0x73CF, 0x5BC9, 0x79CF, 0x79EF, 0x7249, 0x7BEF, 0x7BCF]
const DOT: int = 3
const RULER: Vector2i = Vector2i(42, 24)
const GAP: Vector2i = Vector2i(2, 2)
## The longest side that a tile is drawn at.
const TILE_SIDE: float = 48.0
const PAPER: Color = Color(0.12, 0.12, 0.14)
const BEHIND_TILES: Color = Color(0.42, 0.38, 0.46)


static func draw(source: TileSetAtlasSource) -> Image:
	var pixels: Image = Outlines.pixels_of(source.texture)
	if pixels == null:
		return null
	var size: Vector2i = source.texture_region_size
	var shown: Vector2i = Vector2i(size * (TILE_SIDE / maxi(size.x, size.y))).maxi(1)
	var grid: Vector2i = source.get_atlas_grid_size()
	var pitch: Vector2i = shown + GAP
	var picture: Image = Image.create_empty(RULER.x + grid.x * pitch.x, RULER.y + grid.y * pitch.y, false, Image.FORMAT_RGBA8)
	picture.fill(PAPER)
	for y: int in grid.y:
		_number(picture, y, Vector2i(DOT, RULER.y + y * pitch.y + DOT))
		for x: int in grid.x:
			var tile: Image = pixels.get_region(Rect2i(source.margins + Vector2i(x, y) * (size + source.separation), size))
			tile.resize(shown.x, shown.y, Image.INTERPOLATE_NEAREST)
			picture.fill_rect(Rect2i(RULER + Vector2i(x, y) * pitch, shown), BEHIND_TILES)
			picture.blend_rect(tile, Rect2i(Vector2i.ZERO, shown), RULER + Vector2i(x, y) * pitch)
	for x: int in grid.x:
		_number(picture, x, Vector2i(RULER.x + x * pitch.x + DOT, DOT))
	return picture


static func _number(picture: Image, number: int, corner: Vector2i) -> void:
	var text: String = str(number)
	for place: int in text.length():
		for y: int in 5:
			for x: int in 3:
				if DIGITS[int(text[place])] & (1 << (14 - y * 3 - x)):
					picture.fill_rect(Rect2i(corner + Vector2i(place * 4 + x, y) * DOT, Vector2i(DOT, DOT)), Color.WHITE)
