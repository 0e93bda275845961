package source

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"gopkg.in/yaml.v3"
)

// Place is a position in a catalog file, from which the positions below it can be reached.
type Place struct {
	File         string
	Line, Column int
	node         *yaml.Node
}

// In descends by keys and indexes. It stops at the deepest one that is written in the file.
func (p Place) In(steps ...any) Place {
	for _, step := range steps {
		mark, value := child(p.node, fmt.Sprint(step))
		if value == nil {
			return Place{File: p.File, Line: p.Line, Column: p.Column}
		}
		p = Place{p.File, mark.Line, mark.Column, value}
	}
	return p
}

// Pointer descends by a JSON pointer.
func (p Place) Pointer(pointer string) Place {
	unescape := strings.NewReplacer("~1", "/", "~0", "~")
	for _, step := range strings.Split(pointer, "/")[1:] {
		p = p.In(unescape.Replace(step))
	}
	return p
}

func (p Place) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column) }

// child returns the node that marks a step (a mapping's key) and the node it leads to.
func child(node *yaml.Node, step string) (mark, value *yaml.Node) {
	if node != nil && node.Kind == yaml.SequenceNode {
		if index, err := strconv.Atoi(step); err == nil && index < len(node.Content) {
			return node.Content[index], node.Content[index]
		}
	}
	for key, value := range pairs(node) {
		if key.Value == step {
			return key, value
		}
	}
	return nil, nil
}

func pairs(node *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		if node == nil || node.Kind != yaml.MappingNode {
			return
		}
		for pair := range slices.Chunk(node.Content, 2) {
			if !yield(pair[0], pair[1]) {
				return
			}
		}
	}
}

// Faults collects what is wrong with a catalog, so that one run reports all of it.
type Faults struct{ list []fault }

type fault struct {
	at      Place
	message string
}

// Add records a fault.
func (f *Faults) Add(at Place, format string, args ...any) {
	at.node = nil
	f.list = append(f.list, fault{at, fmt.Sprintf(format, args...)})
}

// Unknown records a name that is none of the known ones, with the nearest of them.
func (f *Faults) Unknown(at Place, what, name string, known []string) {
	if len(known) == 0 {
		f.Add(at, "unknown %s %q", what, name)
		return
	}
	nearest := slices.MinFunc(known, func(a, b string) int {
		return cmp.Or(levenshtein.ComputeDistance(name, a)-levenshtein.ComputeDistance(name, b), cmp.Compare(a, b))
	})
	f.Add(at, "unknown %s %q; the nearest is %q", what, name, nearest)
}

// Err lists the faults in file order, or is nil.
func (f *Faults) Err() error {
	slices.SortFunc(f.list, func(a, b fault) int {
		return cmp.Or(cmp.Compare(a.at.File, b.at.File), a.at.Line-b.at.Line, a.at.Column-b.at.Column, cmp.Compare(a.message, b.message))
	})
	var all []error
	for _, fault := range slices.Compact(f.list) {
		all = append(all, fmt.Errorf("%s: %s", fault.at, fault.message))
	}
	return errors.Join(all...)
}
