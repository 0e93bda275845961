@tool
extends "res://addons/gdpilot/generated/editor/resource_files.gd"

const DiskSync := preload("../services/disk_sync.gd")
const Files := preload("../files.gd")
const StoredState := preload("../stored_state.gd")

## Puts back what _assign has changed, newest first.
var _reversals: Array[Callable] = []


func create_resource(resource_path: String, resource_type: String, properties: Dictionary) -> Dictionary:
	if Files.exists(resource_path):
		return fail(Code.ALREADY_EXISTS, "%s already exists." % resource_path, "Call update_resource to change it, or choose another path.")
	var resource: Resource = _instantiate(resource_type, "Resource") if _disk().may_save(request, resource_path) else null
	if failed() or not _check_savable(resource, resource_path):
		return {}
	var changes: Dictionary = _set_and_save(resource, resource_path, properties)
	if failed():
		return {}
	await _disk().take_in([resource_path])
	return {"resource_path": resource_path, "resource_type": resource_type, "properties": changes.new_values}


func read_resource(resource_path: String, only_changed: bool) -> Dictionary:
	var resource: Resource = _load(resource_path)
	if failed():
		return {}
	var script: Script = resource.get_script()
	var type: String = String(script.get_global_name()) if script != null else ""
	return {
		"resource_path": resource_path,
		"resource_type": type if type != "" else resource.get_class(),
		"properties": _read_properties(resource, only_changed),
	}


func update_resource(resource_path: String, properties: Dictionary) -> Dictionary:
	if not _disk().may_save(request, resource_path):
		return {}
	var resource: Resource = _load(resource_path)
	if failed() or not _check_savable(resource, resource_path):
		return {}
	return _set_and_save(resource, resource_path, properties).merged({"resource_path": resource_path})


func inspect_tileset_resource(resource_path: String, include_tiles: bool, offset: int, limit: int) -> Dictionary:
	var resource: Resource = _load(resource_path)
	if resource is not TileSet:
		return fail(Code.WRONG_TYPE, "%s is not a TileSet." % resource_path)
	var tile_set: TileSet = resource
	var sources: Array[Dictionary] = []
	var total: int = 0
	for i: int in tile_set.get_source_count():
		var source: TileSetSource = tile_set.get_source(tile_set.get_source_id(i))
		var summary: Dictionary = _describe_source(source).merged({"source_id": tile_set.get_source_id(i)})
		if include_tiles:
			var on_page: Array = range(maxi(offset - total, 0), mini(offset + limit - total, summary.tile_count))
			summary.tiles = on_page.map(_describe_tile.bind(source, tile_set))
			total += summary.tile_count
		sources.append(summary)
	var result: Dictionary = {
		"resource_path": resource_path, "source_count": sources.size(), "tile_size": _encode(tile_set.tile_size), "sources": sources,
	}
	return result.merged({"truncated": true, "next_offset": offset + limit}) if offset + limit < total else result


func _note_change(object: Object, property: NodePath, old: Variant, _new: Variant) -> void:
	_reversals.push_front(object.set_indexed.bind(property, old))


func _disk() -> DiskSync:
	return _endpoint.service(DiskSync)


func _load(path: String) -> Resource:
	var loaded: Array[Resource] = []
	var raised: Array[Dictionary] = _endpoint.log_tap.capture(func() -> void: loaded.append(load(path)))
	if loaded[0] == null:
		var reason: String = " The engine said: " + raised[0].message if not raised.is_empty() else ""
		fail(Code.WRONG_TYPE, "%s does not load as a resource.%s" % [path, reason], "Mend the file, or name another.")
	return loaded[0]


func _check_savable(resource: Resource, path: String) -> bool:
	var extensions: PackedStringArray = ResourceSaver.get_recognized_extensions(resource)
	if resource is PackedScene or resource is Script:
		fail(Code.WRONG_TYPE, "Scenes and scripts have tools of their own.", "Call find_tools with what you want to do.")
	elif FileAccess.file_exists(path + ".import"):
		fail(Code.NOT_ALLOWED, "%s is imported, so changes to it would not be kept." % path, "Call get_import_metadata to see its options.")
	elif not extensions.has(path.get_extension().to_lower()):
		fail(Code.INVALID_PATH, "A %s cannot be saved as %s." % [resource.get_class(), path], "End the path in .tres.")
	return not failed()


func _set_and_save(resource: Resource, path: String, properties: Dictionary) -> Dictionary:
	var was_edited: bool = EditorInterface.is_object_edited(resource)
	var changes: Dictionary = {"old_values": {}, "new_values": {}}
	for property: String in Slots.in_assignment_order(properties):
		var change: Dictionary = _assign_stored(resource, property, properties[property]) if _check_stored_in(resource, property) else {}
		changes.old_values[property] = change.get("old_value")
		changes.new_values[property] = change.get("new_value")
	var problem: String = Files.save_resource(resource, path) if not failed() else ""
	if not failed() and problem == "":
		return changes
	for reversal: Callable in _reversals:
		reversal.call()
	EditorInterface.set_object_edited(resource, was_edited)
	return fail(Code.IO_ERROR, problem)


## A property that is not stored may still be saved through another.
func _assign_stored(resource: Resource, property: String, value: Variant) -> Dictionary:
	var holder: Object = resource
	var is_stored: bool = true
	var next: Variant = resource
	for slot: Dictionary in Slots.along(resource, property):
		if not slot.has("key"):
			holder = next
			is_stored = slot.usage & StoredState.KEPT != 0
		next = slot.current
	var before: Dictionary = StoredState.of(holder) if not is_stored else {}
	var change: Dictionary = _assign(resource, property, value)
	if not is_stored and not failed() and str(change.old_value) != str(change.new_value):
		if not StoredState.differ(before, StoredState.of(holder)):
			fail(Code.NOT_ALLOWED, "%s is not stored, so it would not be saved." % property, "Mark it @export, or set what controls it.")
	return change


## A sub-path can lead into another file, which saving this one would not write.
func _check_stored_in(resource: Resource, property: String) -> bool:
	if property == "resource_path":
		fail(Code.NOT_ALLOWED, "A resource's path is its file's, and no property to set.")
	var steps: PackedStringArray = property.split(":")
	for i: int in range(1, steps.size()):
		var holder: Variant = resource.get_indexed(":" + ":".join(steps.slice(0, i)))
		if holder is Resource and not holder.is_built_in():
			fail(Code.NOT_ALLOWED, "%s is stored in %s." % [property, holder.resource_path], "Call update_resource on that file.")
	return not failed()


func _describe_source(source: TileSetSource) -> Dictionary:
	if source is TileSetScenesCollectionSource:
		return {"type": "scenes", "name": source.resource_name, "tile_count": source.get_scene_tiles_count()}
	var atlas: TileSetAtlasSource = source
	return {
		"type": "atlas",
		"name": atlas.resource_name,
		"tile_count": atlas.get_tiles_count(),
		"texture": atlas.texture.resource_path if atlas.texture != null else "",
		"texture_region_size": _encode(atlas.texture_region_size),
	}


func _describe_tile(index: int, source: TileSetSource, tile_set: TileSet) -> Dictionary:
	if source is TileSetScenesCollectionSource:
		var id: int = source.get_scene_tile_id(index)
		var scene: PackedScene = source.get_scene_tile_scene(id)
		return {"scene_id": id, "scene_path": scene.resource_path if scene != null else ""}
	var atlas: TileSetAtlasSource = source
	var coords: Vector2i = atlas.get_tile_id(index)
	var data: TileData = atlas.get_tile_data(coords, 0)
	return {
		"atlas_coords": _encode(coords),
		"size_in_atlas": _encode(atlas.get_tile_size_in_atlas(coords)),
		"alternative_ids": range(atlas.get_alternative_tiles_count(coords)).map(
			func(i: int) -> int: return atlas.get_alternative_tile_id(coords, i)
		),
		"has_collision": range(tile_set.get_physics_layers_count()).any(data.get_collision_polygons_count),
	}
