@tool
extends "res://addons/gdpilot/generated/game/runtime_tiles.gd"

const EMPTY: int = -1
const FLIP_FLAGS: int = TileSetAtlasSource.TRANSFORM_FLIP_H | TileSetAtlasSource.TRANSFORM_FLIP_V | TileSetAtlasSource.TRANSFORM_TRANSPOSE


func list_runtime_tilemap_layers(node: Node) -> Dictionary:
	var layers: Array[Dictionary] = []
	for layer: _Layer in _layers_of(node):
		layers.append({"index": layers.size(), "used_cell_count": layer.invoke("get_used_cells").size()}.merged(layer.describe()))
	return {"node_path": _path_of(node), "layers": layers, "count": layers.size()}


func get_runtime_tilemap_cell(node: Node, layer: int, coords: Variant, use_proxies: bool) -> Dictionary:
	var found: _Layer = _layer(node, layer)
	var cell: Variant = _decode(coords, Slots.of_type(TYPE_VECTOR2I, "coords"))
	if failed():
		return {}
	var tile: Array = ["get_cell_source_id", "get_cell_atlas_coords", "get_cell_alternative_tile"].map(found.invoke.bind([cell]))
	if use_proxies and tile[0] != EMPTY and found.node.tile_set != null:
		tile = found.node.tile_set.map_tile_proxy(tile[0], tile[1], tile[2])
	return {
		"node_path": _path_of(node),
		"layer": layer,
		"coords": _encode(cell),
		"source_id": tile[0],
		"atlas_coords": _encode(tile[1]),
		"alternative_tile": tile[2],
		"is_empty": tile[0] == EMPTY,
	}


func set_runtime_tilemap_cell(
	node: Node, layer: int, coords: Variant, source_id: int, atlas_coords: Variant, alternative_tile: int, erase: bool
) -> Dictionary:
	var found: _Layer = _layer(node, layer)
	var cell: Variant = _decode(coords, Slots.of_type(TYPE_VECTOR2I, "coords"))
	var atlas: Variant = _decode(atlas_coords, Slots.of_type(TYPE_VECTOR2I, "atlas_coords"))
	if failed():
		return {}
	if erase or source_id == EMPTY:
		found.invoke("erase_cell", [cell])
		return get_runtime_tilemap_cell(node, layer, coords, false)
	var tiles: TileSet = found.node.tile_set
	if tiles == null or tiles.get_source_count() == 0:
		return fail(Code.NOT_FOUND, "%s has no tile set with tiles in it." % found.node.name, "Give it one first.")
	if not given("source_id"):
		source_id = tiles.get_source_id(0)
	_require_tile(tiles, source_id, atlas, alternative_tile & ~FLIP_FLAGS)
	if failed():
		return {}
	found.invoke("set_cell", [cell, source_id, atlas, alternative_tile])
	return get_runtime_tilemap_cell(node, layer, coords, false)


## The engine stores any ids in a cell, and draws nothing for those that name no tile.
func _require_tile(tiles: TileSet, source_id: int, atlas: Vector2i, alternative: int) -> void:
	if not tiles.has_source(source_id):
		var sources: Array = range(tiles.get_source_count()).map(tiles.get_source_id)
		fail(Code.NOT_FOUND, "The tile set has no source %d. Its sources: %s." % [source_id, sources])
		return
	var source: TileSetSource = tiles.get_source(source_id)
	if not source.has_tile(atlas):
		var first: Array = range(mini(source.get_tiles_count(), 20)).map(source.get_tile_id)
		fail(Code.NOT_FOUND, "Source %d has no tile at %s. Its first tiles: %s." % [source_id, atlas, first])
	elif not source.has_alternative_tile(atlas, alternative):
		fail(Code.NOT_FOUND, "The tile at %s has no alternative %d." % [atlas, alternative])


func _layer(node: Node, index: int) -> _Layer:
	var layers: Array[_Layer] = _layers_of(node)
	if index < layers.size():
		return layers[index]
	var message: String = "%s has %d layers, numbered from 0." % [node.name, layers.size()]
	fail(Code.NOT_FOUND, message, "Call list_runtime_tilemap_layers to see them.")
	return null


func _layers_of(node: Node) -> Array[_Layer]:
	var layers: Array[_Layer] = []
	if node is TileMap:
		for index: int in node.get_layers_count():
			layers.append(_Layer.new(node, [index]))
		return layers
	for child: Node in [node] if node is TileMapLayer else Array(node.get_children()):
		if child is TileMapLayer:
			layers.append(_Layer.new(child, []))
	if layers.is_empty():
		fail(Code.WRONG_TYPE, "%s is a %s, not a TileMapLayer, a parent of one, or a TileMap." % [node.name, node.get_class()])
	return layers


## A TileMapLayer, or one layer of a TileMap, whose methods are the same but take the layer's index first.
class _Layer:
	var node: Node

	var _index: Array

	func _init(map: Node, index: Array) -> void:
		node = map
		_index = index

	func invoke(method: String, arguments: Array = []) -> Variant:
		return node.callv(method, _index + arguments)

	func describe() -> Dictionary:
		if node is TileMapLayer:
			return {"name": node.name, "enabled": node.enabled, "z_index": node.z_index}
		return {"name": invoke("get_layer_name"), "enabled": invoke("is_layer_enabled"), "z_index": invoke("get_layer_z_index")}
