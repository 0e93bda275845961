package deps

import (
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"gdpilot/tools/code"
	"gdpilot/tools/project"
)

// MendedExtensions are the files in which a move mends paths.
var MendedExtensions = append([]string{".cs", ".cfg", ".gdextension", ".yaml", ".yml"}, TextExtensions...)

// Move is the move of a file or folder.
type Move struct{ From, To string }

// Apply returns where a path lies after the move.
func (m Move) Apply(resPath string) string {
	if rest, inside := strings.CutPrefix(resPath, m.From); inside && (rest == "" || rest[0] == '/') {
		return m.To + rest
	}
	return resPath
}

// Mender returns the function that gives a file's text as it must read after the move.
func (m Move) Mender() func(file, text string) string {
	// A path ends at a quote, at the line's end, or where a folder or sub-resource goes on.
	absolute := regexp.MustCompile(`(?m)` + regexp.QuoteMeta(m.From) + `(?:["'/\\]|::|$)`)
	return func(file, text string) string {
		var edits []code.Edit
		for _, match := range absolute.FindAllStringIndex(text, -1) {
			edits = append(edits, code.Edit{Offset: match[0], Length: len(m.From), With: m.To})
		}
		for _, reference := range ReferencesIn(file, text) {
			relative := reference.Path != "" && !strings.Contains(reference.Written.Text, "://")
			if target := m.Apply(reference.Path); relative && project.Join(m.Apply(file), reference.Written.Text) != target {
				edits = append(edits, reference.Written.Replace(relativePath(m.Apply(file), target)))
			}
		}
		return code.Apply(text, edits)
	}
}

func relativePath(file, target string) string {
	inside := func(resPath string) string { return "/" + strings.TrimPrefix(resPath, project.Root) }
	relative, _ := filepath.Rel(path.Dir(inside(file)), inside(target)) // both are rooted, so it cannot fail
	return filepath.ToSlash(relative)
}
