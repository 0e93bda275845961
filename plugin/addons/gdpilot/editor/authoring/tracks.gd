@tool
extends "helper.gd"
## Writes, reads and checks the tracks of a mixer's clips.

## Each list is in the order of the engine's enum.
const TYPES: PackedStringArray = [
	"property", "position_3d", "rotation_3d", "scale_3d", "blend_shape", "method", "bezier", "audio", "animation",
]
const INTERPOLATIONS: PackedStringArray = ["nearest", "linear", "cubic", "linear_angle", "cubic_angle"]
const UPDATES: PackedStringArray = ["continuous", "discrete", "capture"]

const TRANSFORMS: Array[int] = [Animation.TYPE_POSITION_3D, Animation.TYPE_ROTATION_3D, Animation.TYPE_SCALE_3D]
## The fields of a key that only one type of track has.
const KEY_FIELDS: Dictionary[String, int] = {
	"method": Animation.TYPE_METHOD, "args": Animation.TYPE_METHOD,
	"in_handle": Animation.TYPE_BEZIER, "out_handle": Animation.TYPE_BEZIER,
	"start_offset": Animation.TYPE_AUDIO, "end_offset": Animation.TYPE_AUDIO,
}
const STEPPED: Array[int] = [
	TYPE_BOOL, TYPE_INT, TYPE_STRING, TYPE_STRING_NAME, TYPE_NODE_PATH, TYPE_OBJECT, TYPE_VECTOR2I, TYPE_VECTOR3I,
]

## The node that the tracks' paths start from.
var _root: Node


func _init(tools: _Toolset, mixer: AnimationMixer) -> void:
	super(tools)
	_root = mixer.get_node_or_null(mixer.root_node)


## Adds a track, in the place of the one with the same path and type.
func write(clip: Animation, track: Dictionary) -> void:
	var type: Animation.TrackType = TYPES.find(track.get("type", "property")) as Animation.TrackType
	var keys: Array = track["keys"]
	var path: NodePath = track.path
	if not keys.is_empty() or clip.find_track(path, type) < 0:
		path = _from_root(path)
	var index: int = clip.find_track(path, type)
	var blends: bool = index < 0 or type != Animation.TYPE_AUDIO or clip.audio_track_is_use_blend(index)
	if index >= 0:
		clip.remove_track(index)
	elif keys.is_empty():
		_refuse(Code.NOT_FOUND, "There is no %s track %s to remove." % [TYPES[type], path], "Call get_animation to see the tracks.")
	if keys.is_empty() or _tools.failed():
		return
	if _path_problem(path, type) != "":
		_refuse(Code.INVALID_VALUE, _path_problem(path, type), "Correct the track's path or type.")
		return
	index = clip.add_track(type, index)
	clip.track_set_path(index, path)
	clip.track_set_interpolation_type(index, INTERPOLATIONS.find(track.get("interpolation", "linear")))
	clip.track_set_enabled(index, track.get("enabled", true))
	clip.track_set_interpolation_loop_wrap(index, track.get("loop_wrap", true))
	if not blends:
		clip.audio_track_set_use_blend(index, false)
	for key: Dictionary in keys:
		_insert(clip, index, key)
		if _tools.failed():
			return
	if clip.track_get_key_count(index) < keys.size():
		_refuse(Code.INVALID_VALUE, "Two keys of %s have the same time." % path, "Give each key a time of its own.")
	if type == Animation.TYPE_VALUE:
		var usual: String = "discrete" if typeof(clip.track_get_key_value(index, 0)) in STEPPED else "continuous"
		clip.value_track_set_update_mode(index, UPDATES.find(track.get("update", usual)))


func read(clip: Animation, index: int) -> Dictionary:
	var type: int = clip.track_get_type(index)
	var track: Dictionary = {"path": str(clip.track_get_path(index)), "type": TYPES[type]}
	track.interpolation = INTERPOLATIONS[clip.track_get_interpolation_type(index)]
	if type == Animation.TYPE_VALUE:
		track.update = UPDATES[clip.value_track_get_update_mode(index)]
	if not clip.track_is_enabled(index):
		track.enabled = false
	if not clip.track_get_interpolation_loop_wrap(index):
		track.loop_wrap = false
	var slot: Dictionary = _slot(clip.track_get_path(index)) if type == Animation.TYPE_VALUE else {}
	var keys: Array[Dictionary] = []
	for at: int in clip.track_get_key_count(index):
		var key: Dictionary = {"time": clip.track_get_key_time(index, at)}
		if clip.track_get_key_transition(index, at) != 1.0:
			key.ease = clip.track_get_key_transition(index, at)
		match type:
			Animation.TYPE_METHOD:
				key.method = clip.method_track_get_name(index, at)
				key.args = _tools._encode(clip.method_track_get_params(index, at), Slots.of_type(TYPE_ARRAY))
			Animation.TYPE_AUDIO:
				key.value = _tools._encode(clip.audio_track_get_key_stream(index, at))
				_add_unless_zero(key, "start_offset", clip.audio_track_get_key_start_offset(index, at))
				_add_unless_zero(key, "end_offset", clip.audio_track_get_key_end_offset(index, at))
			Animation.TYPE_BEZIER:
				key.value = clip.bezier_track_get_key_value(index, at)
				_add_unless_zero(key, "in_handle", clip.bezier_track_get_key_in_handle(index, at))
				_add_unless_zero(key, "out_handle", clip.bezier_track_get_key_out_handle(index, at))
			_:
				key.value = _tools._encode(clip.track_get_key_value(index, at), slot)
		keys.append(key)
	return track.merged({"keys": keys})


## Why a track would do nothing, or an empty string.
func problem(clip: Animation, index: int) -> String:
	var path: NodePath = clip.track_get_path(index)
	var found: String = _path_problem(path, clip.track_get_type(index))
	if clip.track_get_type(index) == Animation.TYPE_METHOD:
		for at: int in clip.track_get_key_count(index):
			if found == "":
				found = _method_problem(_target(path), clip.method_track_get_name(index, at))
	return found


## Calls that give everything a clip animates its present value back.
func restorers(clip: Animation) -> Array[Callable]:
	var found: Array[Callable] = []
	for index: int in clip.get_track_count():
		var path: NodePath = clip.track_get_path(index)
		var type: int = clip.track_get_type(index)
		var node: Node = _target(path)
		if _path_problem(path, type) != "":
			continue
		if type in [Animation.TYPE_VALUE, Animation.TYPE_BEZIER]:
			found.append(node.set_indexed.bind(_part(path), node.get_indexed(_part(path))))
		elif type in TRANSFORMS and _part(path) == "":
			found.append(node.set_transform.bind(node.transform))
		elif type in TRANSFORMS:
			var bone: int = node.find_bone(_part(path))
			found.append(node.set_bone_pose.bind(bone, node.get_bone_pose(bone)))
	return found


func _add_unless_zero(key: Dictionary, field: String, value: Variant) -> void:
	if value:
		key[field] = _tools._encode(value)


func _from_root(path: NodePath) -> NodePath:
	if _root == null:
		_refuse(Code.NODE_NOT_FOUND, "The player's root_node leads nowhere.", "Call update_node_property to set root_node.")
		return path
	if not path.is_absolute() and _target(path) != null:
		return path
	var node: Node = _tools._find_node(str(path).get_slice(":", 0))
	var rest: String = ":" + path.get_concatenated_subnames() if path.get_subname_count() > 0 else ""
	return NodePath(str(_root.get_path_to(node)) + rest) if node != null else path


func _target(path: NodePath) -> Node:
	return _root.get_node_or_null(path) if _root != null and not path.is_empty() else null


func _part(path: NodePath) -> String:
	return path.get_concatenated_subnames() if path.get_subname_count() > 0 else &""


func _slot(path: NodePath) -> Dictionary:
	return Slots.of_property(_target(path), _part(path)) if _target(path) != null else {}


func _path_problem(path: NodePath, type: int) -> String:
	var node: Node = _target(path)
	var part: String = _part(path)
	if node == null:
		return "There is no node at %s." % str(path).get_slice(":", 0)
	var needed: String = "Node"
	match type:
		Animation.TYPE_VALUE, Animation.TYPE_BEZIER:
			if part == "":
				return "%s names no property, as %s:position would." % [path, path]
			if _slot(path).is_empty():
				return "%s has no property %s.%s" % [node.name, part, Suggest.sentence(part, Slots.names(node))]
		Animation.TYPE_BLEND_SHAPE:
			if node is not MeshInstance3D or node.find_blend_shape_by_name(part) < 0:
				return "%s has no blend shape %s." % [node.name, part]
		Animation.TYPE_AUDIO:
			needed = node.get_class() if node is AudioStreamPlayer2D or node is AudioStreamPlayer3D else "AudioStreamPlayer"
		Animation.TYPE_ANIMATION:
			needed = "AnimationPlayer"
	if type in TRANSFORMS:
		needed = "Node3D"
		if part != "" and (node is not Skeleton3D or node.find_bone(part) < 0):
			return "%s has no bone %s." % [node.name, part]
	return "" if node.is_class(needed) else "%s is a %s; the %s track needs a %s." % [node.name, node.get_class(), TYPES[type], needed]


func _method_problem(node: Node, method: String) -> String:
	if node.has_method(method):
		return ""
	var names: Array = node.get_method_list().map(func(entry: Dictionary) -> String: return entry.name)
	return '%s has no method "%s".%s' % [node.name, method, Suggest.sentence(method, names)]


func _insert(clip: Animation, index: int, key: Dictionary) -> void:
	var type: int = clip.track_get_type(index)
	var path: NodePath = clip.track_get_path(index)
	var value: Variant = _call_of(_target(path), key) if type == Animation.TYPE_METHOD else _value_of(path, type, key)
	for field: String in key:
		if KEY_FIELDS.has(field) and KEY_FIELDS[field] != type:
			_refuse(Code.INVALID_ARGUMENT, "Only a key of a %s track has %s." % [TYPES[KEY_FIELDS[field]], field], "Leave it out.")
	if type == Animation.TYPE_BEZIER and key.get("ease", 1.0) != 1.0:
		_refuse(Code.INVALID_ARGUMENT, "A bezier track does not ease.", "Give its keys in_handle and out_handle.")
	var in_handle: Vector2 = _typed(key.in_handle, TYPE_VECTOR2, "in_handle") if key.has("in_handle") else Vector2.ZERO
	var out_handle: Vector2 = _typed(key.out_handle, TYPE_VECTOR2, "out_handle") if key.has("out_handle") else Vector2.ZERO
	if in_handle.x > 0.0 or out_handle.x < 0.0:
		_refuse(Code.INVALID_VALUE, "An in_handle points back in time, and an out_handle forward.", "Change the sign of its x.")
	if _tools.failed():
		return
	match type:
		Animation.TYPE_AUDIO:
			clip.audio_track_insert_key(index, key.time, value, key.get("start_offset", 0.0), key.get("end_offset", 0.0))
		Animation.TYPE_BEZIER:
			clip.bezier_track_insert_key(index, key.time, value, in_handle, out_handle)
		_:
			clip.track_insert_key(index, key.time, value, key.get("ease", 1.0))


func _value_of(path: NodePath, type: int, key: Dictionary) -> Variant:
	var raw: Variant = key.get("value")
	var name: String = "The key of %s at %s s" % [path, key.time]
	match type:
		Animation.TYPE_VALUE:
			return _tools._decode(raw, _slot(path).merged({"name": name}, true))
		Animation.TYPE_AUDIO:
			return _resource(raw, "AudioStream", name)
		Animation.TYPE_BEZIER, Animation.TYPE_BLEND_SHAPE:
			return _typed(raw, TYPE_FLOAT, name)
		Animation.TYPE_ROTATION_3D:
			if (raw is Array or raw is Dictionary) and raw.size() == 4:
				var turn: Quaternion = _typed(raw, TYPE_QUATERNION, name)
				if turn.length_squared() == 0.0:
					return _refuse(Code.INVALID_VALUE, "%s is a quaternion of length 0." % name, "Give three angles in degrees.")
				return turn if turn.is_normalized() else turn.normalized()
			return Quaternion.from_euler(_typed(raw, TYPE_VECTOR3, name) * deg_to_rad(1.0))
		Animation.TYPE_ANIMATION:
			if str(raw) != "[stop]" and not _target(path).has_animation(str(raw)):
				return _refuse(Code.NOT_FOUND, "%s has no clip %s." % [path, raw])
			return StringName(str(raw))
	return _typed(raw, TYPE_VECTOR3, name)


func _call_of(node: Node, key: Dictionary) -> Variant:
	var method: String = key.get("method", "")
	if _method_problem(node, method) != "":
		return _refuse(Code.NOT_FOUND, _method_problem(node, method))
	var sent: Array = key.get("args", [])
	var declared: Array = []
	for entry: Dictionary in node.get_method_list():
		if entry.name == method:
			declared = entry.args
			var least: int = declared.size() - entry.default_args.size()
			if sent.size() < least or (sent.size() > declared.size() and not entry.flags & METHOD_FLAG_VARARG):
				return _refuse(
					Code.INVALID_VALUE, "%s takes %d to %d arguments, not %d." % [method, least, declared.size(), sent.size()]
				)
	var values: Array = []
	for i: int in sent.size():
		values.append(_tools._decode(sent[i], declared[i] if i < declared.size() else Slots.of_type(TYPE_NIL)))
	return {"method": StringName(method), "args": values}
