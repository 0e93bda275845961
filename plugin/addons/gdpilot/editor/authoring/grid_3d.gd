@tool
extends "grid.gd"
## A brush is (item, orientation).

## The engine's orientations for 0 to 3 quarter turns about y.
const TURNS: Array[int] = [0, 16, 10, 22]
const ORIENTATIONS: int = 24

var _map: GridMap


func _init(tools: _Toolset, map: GridMap) -> void:
	super(tools)
	_map = map


func data_property() -> String:
	return "data"


func coordinates(cell: Vector3i) -> Array:
	return [cell.x, cell.y, cell.z]


func contents() -> Dictionary[Vector3i, Variant]:
	var found: Dictionary[Vector3i, Variant] = {}
	for cell: Vector3i in _map.get_used_cells():
		found[cell] = Vector2i(_map.get_cell_item(cell), _map.get_cell_item_orientation(cell))
	return found


func brush_of(raw: Variant) -> Variant:
	var library: MeshLibrary = _map.mesh_library
	if library == null:
		return _refuse(Code.NOT_FOUND, "%s has no MeshLibrary." % _tools._path_of(_map), "Call set_mesh_library first.")
	var tile: Dictionary = raw if raw is Dictionary else {"item": raw}
	var turned: int = TURNS[posmod(_typed(tile.get("turns", 0), TYPE_INT, "turns"), TURNS.size())]
	var orientation: int = _typed(tile.get("orientation", turned), TYPE_INT, "orientation")
	if not tile.has("item") or tile.merged({"turns": 0, "orientation": 0}).size() != 3 or orientation not in range(ORIENTATIONS):
		return _refuse(Code.INVALID_VALUE, "A tile has item, and turns or an orientation from 0 to 23, not %s." % tile)
	var item: int = library.find_item_by_name(tile.item) if tile.item is String else _typed(tile.item, TYPE_INT, "item")
	if item not in library.get_item_list():
		var nearest: String = Suggest.sentence(str(tile.item), Array(library.get_item_list()).map(library.get_item_name))
		return _refuse(Code.NOT_FOUND, "There is no item %s.%s" % [tile.item, nearest], "Call get_mesh_library to see the items.")
	return Vector2i(item, orientation)


func describe(brush: Variant) -> Variant:
	var library: MeshLibrary = _map.mesh_library
	var item: Variant = brush.x
	if library != null and item in library.get_item_list() and library.find_item_by_name(library.get_item_name(item)) == item:
		item = library.get_item_name(item)
	if brush.y == 0:
		return item
	return {"item": item, "turns": TURNS.find(brush.y)} if brush.y in TURNS else {"item": item, "orientation": brush.y}


func paint(strokes: Dictionary[Vector3i, Variant]) -> void:
	for cell: Vector3i in strokes:
		var brush: Vector2i = strokes[cell] if strokes[cell] != null else Vector2i(GridMap.INVALID_CELL_ITEM, 0)
		_map.set_cell_item(cell, brush.x, brush.y)


func _read_cell(raw: Variant, name: String) -> Vector3i:
	return _typed(raw, TYPE_VECTOR3I, name)
