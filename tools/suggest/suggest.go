// Package suggest finds the names that a mistyped one most likely meant.
package suggest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	maxSuggestions = 3
	// maxCompared bounds the work spent on absurdly long input.
	maxCompared = 128
)

// Nearest returns up to three of the known names, the likeliest first.
func Nearest(name string, known []string) []string {
	name = strings.ToLower(name[:min(len(name), maxCompared)])
	distance := make(map[string]int, len(known))
	for _, candidate := range known {
		lower := strings.ToLower(candidate)
		distance[candidate] = levenshtein.ComputeDistance(name, lower)
		if strings.Contains(lower, name) || strings.Contains(name, lower) {
			distance[candidate] = min(distance[candidate], 2)
		}
	}
	ranked := slices.SortedFunc(slices.Values(known), func(a, b string) int {
		return cmp.Or(distance[a]-distance[b], len(a)-len(b), cmp.Compare(a, b))
	})
	return ranked[:min(len(ranked), maxSuggestions)]
}

// Sentence is " Nearest: a, b, c." to end a message with, or empty if nothing is known.
func Sentence(name string, known []string) string {
	if len(known) == 0 {
		return ""
	}
	return " Nearest: " + strings.Join(Nearest(name, known), ", ") + "."
}
