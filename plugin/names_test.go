package plugin

import (
	"io/fs"
	"regexp"
	"strings"
	"testing"
)

var (
	stringsAndComments = regexp.MustCompile(`(?s:""".*?""")|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'|#.*`)
	declaration        = regexp.MustCompile(`(?m)^\s*(const|class|enum) ([A-Z][a-z]\w*)`)
	// The second group tells a type, or one inside it, from a call or a constant.
	typePosition = regexp.MustCompile(`(?:: |-> |\bis (?:not )?|\bas |\bextends |Array\[|Dictionary\[(?:[\w.]+, )?)([A-Z]\w*)(\._?[a-z]|\.[A-Z_]+\b)?`)
)

// Where a type is named, Godot takes a project's class_name or autoload ahead of the script's own constant.
func TestNoTypeCanBeTakenByAProjectsOwnName(t *testing.T) {
	code, own := map[string]string{}, map[string]bool{}
	_ = fs.WalkDir(FS, Dir, func(name string, _ fs.DirEntry, _ error) error {
		if text, err := FS.ReadFile(name); err == nil && strings.HasSuffix(name, ".gd") {
			code[name] = stringsAndComments.ReplaceAllString(string(text), `""`)
		}
		for _, match := range declaration.FindAllStringSubmatch(code[name], -1) {
			if own[match[2]] = true; match[1] != "const" {
				t.Errorf("%s: name the %s _%s", name, match[1], match[2])
			}
		}
		return nil
	})
	for name, text := range code {
		for _, match := range typePosition.FindAllStringSubmatch(text, -1) {
			if own[match[1]] && match[2] == "" {
				t.Errorf("%s: %s is used as a type, so name it _%[2]s", name, match[1])
			}
		}
	}
}
