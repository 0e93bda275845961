package rig

import (
	"bytes"
	"encoding/json"
	"image"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"gdpilot/tools/spec"
)

// Result is a tool's reply. Its methods take a dotted path such as "tree.children.0.name"; "" is the whole.
type Result struct {
	JSON    spec.JSON
	Failed  bool
	Picture image.Image
	t       testing.TB
}

// Raw returns the JSON at a path, or nil.
func (r Result) Raw(path string) spec.JSON {
	value := r.JSON
	for _, step := range strings.FieldsFunc(path, func(c rune) bool { return c == '.' }) {
		var items []spec.JSON
		if index, err := strconv.Atoi(step); err == nil && json.Unmarshal(value, &items) == nil && index < len(items) {
			value = items[index]
		} else {
			members, _ := spec.ParseObject(value)
			value = members.Get(step)
		}
	}
	return value
}

// Has reports whether the path exists.
func (r Result) Has(path string) bool { return r.Raw(path) != nil }

// As decodes the value at a path, which must exist and be a T.
func As[T any](r Result, path string) (value T) {
	r.t.Helper()
	if err := json.Unmarshal(r.Raw(path), &value); err != nil {
		r.t.Fatalf("%q is no %T in %.1000s", path, value, r.JSON)
	}
	return value
}

// String returns the text at a path.
func (r Result) String(path string) string { r.t.Helper(); return As[string](r, path) }

// Number returns the number at a path.
func (r Result) Number(path string) float64 { r.t.Helper(); return As[float64](r, path) }

// Items returns each element of the list at a path.
func (r Result) Items(path string) (items []Result) {
	r.t.Helper()
	for _, item := range As[[]spec.JSON](r, path) {
		items = append(items, Result{JSON: item, t: r.t})
	}
	return items
}

// Expect fails the test unless the value at a path equals want, compared as JSON.
func (r Result) Expect(path string, want any) Result {
	r.t.Helper()
	if !sameJSON(r.Raw(path), spec.Encode(want)) {
		r.t.Fatalf("%q is %.500s, want %.500s, in %.1000s", path, r.Raw(path), spec.Encode(want), r.JSON)
	}
	return r
}

// Mentions fails the test unless the JSON at a path contains this text.
func (r Result) Mentions(path, text string) Result {
	r.t.Helper()
	if quoted := spec.Encode(text); !bytes.Contains(r.Raw(path), quoted[1:len(quoted)-1]) {
		r.t.Fatalf("%q does not mention %q in %.2000s", path, text, r.JSON)
	}
	return r
}

func sameJSON(a, b spec.JSON) bool {
	var left, right any
	return json.Unmarshal(a, &left) == nil && json.Unmarshal(b, &right) == nil && reflect.DeepEqual(left, right)
}
