@tool
extends "helper.gd"
## Writes and reads the states and transitions of an animation state machine.

## Each list is in the order of the engine's enum.
const ADVANCES: PackedStringArray = ["disabled", "travel", "auto"]
const SWITCHES: PackedStringArray = ["immediate", "sync", "at_end"]

const TERMINALS: PackedStringArray = ["Start", "End"]
const GRAPH_COLUMNS: int = 3
const GRAPH_ORIGIN: Vector2 = Vector2(350, 100)
const GRAPH_SPACING: Vector2 = Vector2(180, 120)

var _machine: AnimationNodeStateMachine


func _init(tools: _Toolset, machine: AnimationNodeStateMachine) -> void:
	super(tools)
	_machine = machine


func set_state(name: String, content: Variant, mixer: AnimationMixer) -> void:
	if name in TERMINALS or name == "" or name != name.validate_node_name():
		_refuse(Code.INVALID_ARGUMENT, '"%s" cannot name a state: Start and End are taken, and . : @ / " %% are not allowed.' % name)
	elif content == null:
		if _has_state(name):
			_machine.remove_node(name)
		return
	var state: AnimationRootNode = _blend(content, mixer) if content is Array else _clip(content, mixer)
	if _tools.failed():
		return
	if _machine.has_node(name):
		_machine.replace_node(name, state)
		return
	var count: int = _states().size()
	var place: Vector2 = Vector2(count % GRAPH_COLUMNS, floorf(float(count) / GRAPH_COLUMNS))
	_machine.add_node(name, state, GRAPH_ORIGIN + GRAPH_SPACING * place)


func set_transition(wanted: Dictionary) -> void:
	if not _has_state(wanted.from) or not _has_state(wanted.to):
		return
	if wanted.from == wanted.to or wanted.from == "End" or wanted.to == "Start":
		_refuse(Code.INVALID_VALUE, "No transition can lead from %s to %s." % [wanted.from, wanted.to], "Join two different states.")
		return
	var condition: String = wanted.get("condition", "")
	var expression: Expression = Expression.new()
	if condition.contains("/") or condition.contains(":"):
		_refuse(Code.INVALID_VALUE, "The condition %s must be a plain name." % condition, "Leave out the / and :.")
	elif wanted.get("expression", "") != "" and expression.parse(wanted.expression) != OK:
		_refuse(Code.INVALID_VALUE, "%s is no expression: %s" % [wanted.expression, expression.get_error_text()], "Correct it.")
	if _tools.failed():
		return
	var automatic: bool = wanted.from == "Start" or condition != "" or wanted.has("expression") or wanted.get("switch") == "at_end"
	var transition: AnimationNodeStateMachineTransition = AnimationNodeStateMachineTransition.new()
	transition.advance_condition = condition
	transition.advance_expression = wanted.get("expression", "")
	transition.set_advance_mode(ADVANCES.find(wanted.get("advance", "auto" if automatic else "travel")))
	transition.set_switch_mode(SWITCHES.find(wanted.get("switch", "immediate")))
	transition.xfade_time = wanted.get("fade", 0.0)
	if _machine.has_transition(wanted.from, wanted.to):
		_machine.remove_transition(wanted.from, wanted.to)
	_machine.add_transition(wanted.from, wanted.to, transition)


func remove_transition(from: String, to: String) -> void:
	if _machine.has_transition(from, to):
		_machine.remove_transition(from, to)
	else:
		_refuse(Code.NOT_FOUND, "No transition leads from %s to %s." % [from, to])


## A machine that nothing leads into plays nothing.
func ensure_start(preferred: Array) -> void:
	var candidates: Array = preferred.filter(_machine.has_node) + _states()
	if not candidates.is_empty() and not transitions().any(func(entry: Dictionary) -> bool: return entry.from == "Start"):
		set_transition({"from": "Start", "to": str(candidates[0])})


func states() -> Dictionary:
	var found: Dictionary = {}
	for name: String in _states():
		found[name] = _content_of(_machine.get_node(name))
	return found


func transitions() -> Array[Dictionary]:
	var found: Array[Dictionary] = []
	for i: int in _machine.get_transition_count():
		var transition: AnimationNodeStateMachineTransition = _machine.get_transition(i)
		var entry: Dictionary = {"from": _machine.get_transition_from(i), "to": _machine.get_transition_to(i)}
		entry.merge(
			{"advance": ADVANCES[transition.advance_mode], "switch": SWITCHES[transition.switch_mode], "fade": transition.xfade_time}
		)
		if transition.advance_condition != "":
			entry.condition = transition.advance_condition
		if transition.advance_expression != "":
			entry.expression = transition.advance_expression
		found.append(entry)
	return found


func _states() -> Array:
	return _machine.get_node_list().filter(func(name: String) -> bool: return name not in TERMINALS)


func _has_state(name: String) -> bool:
	if not _machine.has_node(name):
		_refuse(Code.NOT_FOUND, "There is no state %s. The states: %s." % [name, ", ".join(_machine.get_node_list())])
	return not _tools.failed()


func _clip(name: Variant, mixer: AnimationMixer) -> AnimationNodeAnimation:
	if not mixer.has_animation(str(name)):
		var nearest: String = Suggest.sentence(str(name), mixer.get_animation_list())
		return _refuse(
			Code.NOT_FOUND, "%s has no clip %s.%s" % [mixer.name, name, nearest], "Check player_path, or call set_animation first."
		)
	var clip: AnimationNodeAnimation = AnimationNodeAnimation.new()
	clip.animation = str(name)
	return clip


func _blend(points: Array, mixer: AnimationMixer) -> AnimationRootNode:
	var complete: Callable = func(point: Variant) -> bool: return point is Dictionary and point.has_all(["animation", "position"])
	if points.is_empty() or points.size() > 64 or not points.all(complete):
		return _refuse(Code.INVALID_VALUE, "A blend is a list of 1 to 64 {animation, position}.")
	var on_a_line: bool = points[0].position is float or points[0].position is int
	var space: AnimationRootNode = ClassDB.instantiate("AnimationNodeBlendSpace1D" if on_a_line else "AnimationNodeBlendSpace2D")
	for point: Dictionary in points:
		var position: Variant = _typed(point.position, TYPE_FLOAT if on_a_line else TYPE_VECTOR2, "A blend point's position")
		var clip: AnimationNodeAnimation = _clip(point.animation, mixer)
		if _tools.failed():
			return null
		space.min_space = minf(space.min_space, position) if on_a_line else space.min_space.min(position)
		space.max_space = maxf(space.max_space, position) if on_a_line else space.max_space.max(position)
		space.add_blend_point(clip, position)
	return space


func _content_of(state: AnimationNode) -> Variant:
	if state is AnimationNodeAnimation:
		return state.animation
	if state is not AnimationNodeBlendSpace1D and state is not AnimationNodeBlendSpace2D:
		return {"type": state.get_class()}
	var points: Array[Dictionary] = []
	for i: int in state.get_blend_point_count():
		points.append(
			{"animation": _content_of(state.get_blend_point_node(i)), "position": _tools._encode(state.get_blend_point_position(i))}
		)
	return points
