@tool
extends RefCounted
## Looks into ProjectSettings or EditorSettings, whose properties are named section/key.


## The slot of every setting, by name.
static func slots(settings: Object) -> Dictionary[String, Dictionary]:
	var found: Dictionary[String, Dictionary] = {}
	for slot: Dictionary in settings.get_property_list():
		if slot.name.contains("/"):
			found[slot.name] = slot.merged({"current": settings.get(slot.name)})
	return found


## Says why a value is not among those that a slot allows, or nothing. Settings store whatever they are given.
static func objection(slot: Dictionary, value: Variant) -> String:
	var hints: PackedStringArray = slot.get("hint_string", "").split(",")
	if slot.get("hint") == PROPERTY_HINT_ENUM and value is String and not hints.has(value) and value != slot.get("current"):
		return '%s cannot be "%s". Its options: %s.' % [slot.name, value, ", ".join(hints)]
	if slot.get("hint") == PROPERTY_HINT_RANGE and (value is int or value is float) and hints.size() >= 2:
		if (value < hints[0].to_float() and not hints.has("or_less")) or (value > hints[1].to_float() and not hints.has("or_greater")):
			return "%s cannot be %s. Its range is %s to %s." % [slot.name, value, hints[0], hints[1]]
	return ""
