@tool
extends "helper.gd"
## Turns boxes and rows of characters into strokes for a grid, and a grid's cells back into rows.

const _Grid := preload("grid.gd")

const MAX_CELLS: int = 250_000
const EMPTY: String = "."
const SKIPPED: String = " "
const SYMBOLS: String = "#=+*%&@$ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
## A long run of printable characters, for a map with more kinds of tile than SYMBOLS has.
const FURTHER_SYMBOLS: int = 0x4E00

var strokes: Dictionary[Vector3i, Variant] = {}

var _grid: _Grid
var _cell_count: int = 0


func _init(tools: _Toolset, grid: _Grid) -> void:
	super(tools)
	_grid = grid


func fill(box: Dictionary) -> void:
	var from: Vector3i = _grid.cell_of(box.from, "from")
	var to: Vector3i = _grid.cell_of(box.get("to", box.from), "to")
	var brush: Variant = _grid.brush_of(box.tile) if box.get("tile") != null else null
	var size: Vector3i = (to - from).abs() + Vector3i.ONE
	if not _has_room(size.x * size.y * size.z):
		return
	for y: int in size.y:
		for z: int in size.z:
			for x: int in size.x:
				strokes[from.min(to) + Vector3i(x, y, z)] = brush


func draw(rows: PackedStringArray, legend: Dictionary, origin: Vector3i) -> void:
	var brushes: Dictionary = {EMPTY: null}
	for symbol: String in legend:
		if symbol.length() != 1:
			_refuse(Code.INVALID_ARGUMENT, 'The legend\'s key "%s" is not one character.' % symbol)
		brushes[symbol] = _grid.brush_of(legend[symbol]) if legend[symbol] != null else null
	for z: int in rows.size():
		var row: String = rows[z]
		if not _has_room(row.length()) or not _grid.holds(origin + Vector3i(maxi(row.length() - 1, 0), 0, z)):
			return
		for x: int in row.length():
			if brushes.has(row[x]):
				strokes[origin + Vector3i(x, 0, z)] = brushes[row[x]]
			elif row[x] != SKIPPED:
				_refuse(Code.INVALID_ARGUMENT, 'The legend lacks "%s", which is in row %d, column %d of the map.' % [row[x], z, x])
				return


## The rows between two cells on the floor of the first, with their legend.
func read(contents: Dictionary[Vector3i, Variant], from: Vector3i, to: Vector3i) -> Dictionary:
	if not _has_room(maxi(to.x - from.x + 1, 0) * maxi(to.z - from.z + 1, 0)):
		return {}
	var symbols: Dictionary = {null: EMPTY}
	var legend: Dictionary = {}
	var rows: PackedStringArray = []
	for z: int in range(from.z, to.z + 1):
		var row: PackedStringArray = []
		for x: int in range(from.x, to.x + 1):
			var brush: Variant = contents.get(Vector3i(x, from.y, z))
			if not symbols.has(brush):
				symbols[brush] = SYMBOLS[legend.size()] if legend.size() < SYMBOLS.length() else char(FURTHER_SYMBOLS + legend.size())
				legend[symbols[brush]] = _grid.describe(brush)
			row.append(symbols[brush])
		rows.append("".join(row))
	return {"origin": _grid.coordinates(from), "legend": legend, "map": rows}


func _has_room(cells: int) -> bool:
	_cell_count += cells
	if _cell_count > MAX_CELLS:
		_refuse(
			Code.LIMIT_EXCEEDED, "One call covers at most %d cells." % MAX_CELLS, "Take a smaller part at a time, with from and to."
		)
	return not _tools.failed()
