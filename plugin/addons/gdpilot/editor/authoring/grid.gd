@tool
@abstract
extends "helper.gd"
## A TileMapLayer or GridMap as the painting tools see it.
##
## A cell is (column, floor, row); a layer has only floor 0. A brush is what a cell holds, and null erases.

## Both nodes store a cell in 16 bits.
const MAX_COORDINATE: int = 32767


## Reads a caller's cell.
func cell_of(raw: Variant, name: String) -> Vector3i:
	var cell: Vector3i = _read_cell(raw, name)
	return cell if holds(cell) else Vector3i.ZERO


## Fails the call for a cell that the node cannot store.
func holds(cell: Vector3i) -> bool:
	if cell.clampi(-MAX_COORDINATE, MAX_COORDINATE) != cell:
		_refuse(Code.INVALID_VALUE, "The cell %s lies beyond %d." % [coordinates(cell), MAX_COORDINATE], "Paint nearer the origin.")
	return not _tools.failed()


## The node's property that holds all its cells.
@abstract func data_property() -> String


## A cell as callers write it.
@abstract func coordinates(cell: Vector3i) -> Array


## The brush of every used cell.
@abstract func contents() -> Dictionary[Vector3i, Variant]


## Checks a caller's tile, or fails the call.
@abstract func brush_of(raw: Variant) -> Variant


## A brush as callers write it.
@abstract func describe(brush: Variant) -> Variant


@abstract func paint(strokes: Dictionary[Vector3i, Variant]) -> void


@abstract func _read_cell(raw: Variant, name: String) -> Vector3i
