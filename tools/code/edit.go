package code

import (
	"slices"
	"strings"
)

// Edit replaces Length bytes at Offset.
type Edit struct {
	Offset, Length int
	With           string
}

// Replace is the edit that replaces a token.
func (t Token) Replace(with string) Edit { return Edit{t.Offset, len(t.Text), with} }

// Apply makes edits that do not overlap.
func Apply(source string, edits []Edit) string {
	var out strings.Builder
	done := 0
	for _, edit := range slices.SortedFunc(slices.Values(edits), func(a, b Edit) int { return a.Offset - b.Offset }) {
		out.WriteString(source[done:edit.Offset])
		out.WriteString(edit.With)
		done = edit.Offset + edit.Length
	}
	return out.String() + source[done:]
}
