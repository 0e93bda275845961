@tool
extends RefCounted
## Finds the names that a mistyped one most likely meant.

const MAX_SUGGESTIONS: int = 3
## Bounds the work spent on absurdly long input.
const MAX_COMPARED: int = 128


## Returns up to three of the known names (any list of text), the likeliest first.
static func nearest(name: String, known: Variant) -> PackedStringArray:
	var wanted: String = name.left(MAX_COMPARED).to_lower()
	var scored: Array[Array] = []
	for candidate: String in known:
		scored.append([-wanted.similarity(candidate.to_lower()), candidate])
	scored.sort()
	return PackedStringArray(scored.slice(0, MAX_SUGGESTIONS).map(func(entry: Array) -> String: return entry[1]))


## Returns " Nearest: a, b, c." to end a message with, or nothing if no name is known.
static func sentence(name: String, known: Variant) -> String:
	var names: PackedStringArray = nearest(name, known)
	return "" if names.is_empty() else " Nearest: %s." % ", ".join(names)
