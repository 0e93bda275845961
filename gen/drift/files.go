// Package drift finds every way in which the repository disagrees with its catalog.
package drift

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"gdpilot/gen/render"
)

// Outdated lists the generated files that are missing from root or differ there.
func Outdated(root fs.FS, files render.Files) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool {
		onDisk, err := fs.ReadFile(root, name)
		return err == nil && bytes.Equal(onDisk, files[name])
	})
}

// Orphans lists the files in the generator's folders that the catalog does not produce.
func Orphans(root fs.FS, files render.Files) []string {
	var orphans []string
	for _, dir := range render.Dirs {
		// A folder that cannot be read shows up as outdated files.
		_ = fs.WalkDir(root, dir, func(name string, entry fs.DirEntry, err error) error {
			// Godot writes a .uid beside each script when the addon is opened in place.
			if err == nil && !entry.IsDir() && files[strings.TrimSuffix(name, ".uid")] == nil {
				orphans = append(orphans, name)
			}
			return nil
		})
	}
	return orphans
}

// Files describes the generated files that are not as the catalog says.
func Files(root fs.FS, files render.Files) []error {
	var problems []error
	for _, name := range Outdated(root, files) {
		problems = append(problems, fmt.Errorf("%s: is missing or differs from the catalog; edit only the catalog, then run `go generate ./...`", name))
	}
	for _, name := range Orphans(root, files) {
		problems = append(problems, fmt.Errorf("%s: nothing in the catalog generates this file; `go generate ./...` removes it", name))
	}
	return problems
}
