package model

import (
	"go/token"
	"regexp"
	"slices"
	"strings"

	"gdpilot/gen/source"
)

type nameStyle struct {
	name    string
	pattern *regexp.Regexp
}

var (
	snakeCase = nameStyle{"snake_case", regexp.MustCompile(`^[a-z][a-z0-9]*(_[a-z0-9]+)*$`)}
	upperCase = nameStyle{"UPPER_CASE", regexp.MustCompile(`^[A-Z][A-Z0-9]*(_[A-Z0-9]+)*$`)}
	camelCase = nameStyle{"CamelCase", regexp.MustCompile(`^[A-Z][A-Za-z0-9]*$`)}
)

var gdscriptKeywords = strings.Fields(`and as assert await bool break breakpoint class class_name const continue elif
	else enum extends false float for func if in int is match namespace not null or pass preload return self signal
	static super trait true var void when while yield`)

// A handler is a method of an Object, beside the helpers of the toolset base classes.
var inheritedMembers = strings.Fields(`add_user_signal call call_deferred callv connect disconnect edit emit_signal fail
	failed free get get_class get_indexed get_meta get_method_list get_property_list get_script get_signal_list given
	has_meta has_method has_signal is_class is_connected notification reference remove_meta request set set_deferred
	set_indexed set_meta set_script to_string tr`)

var initialisms = strings.Fields("api cpu fps id io json ms pid rmse ui uid uri url")

func (b *builder) checkName(at source.Place, what, name string, style nameStyle) {
	if !style.pattern.MatchString(name) {
		b.faults.Add(at, "%s %q must be %s", what, name, style.name)
	}
}

func (b *builder) checkToolName(at source.Place, name string) {
	b.checkName(at, "tool name", name, snakeCase)
	switch {
	case len(name) > maxToolName:
		b.faults.Add(at, "tool name %q has %d characters; Cursor allows %d after the server's name", name, len(name), maxToolName)
	case token.IsKeyword(name):
		b.faults.Add(at, "%q is a reserved word in Go", name)
	case reservedInGDScript(name):
		b.faults.Add(at, "%q is a reserved word in GDScript", name)
	}
}

func reservedInGDScript(name string) bool {
	return slices.Contains(gdscriptKeywords, name) || slices.Contains(inheritedMembers, name)
}

// GoName turns snake_case or UPPER_CASE into an exported Go name.
func GoName(name string) string {
	var out strings.Builder
	for word := range strings.SplitSeq(strings.ToLower(name), "_") {
		if slices.Contains(initialisms, word) {
			out.WriteString(strings.ToUpper(word))
		} else if word != "" {
			out.WriteString(strings.ToUpper(word[:1]) + word[1:])
		}
	}
	return out.String()
}

// HandlerName is the field's name in a GDScript handler. A node arrives resolved, so it is no longer a path.
func (f *Field) HandlerName() string {
	switch {
	case f.As != "":
		return f.As
	case f.Shape.Kind != Node:
		return f.Name
	case f.Name == "path":
		return "node"
	}
	return strings.TrimSuffix(f.Name, "_path")
}
