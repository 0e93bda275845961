package e2e

import (
	"slices"
	"strings"
	"testing"
)

func TestEachTopFolderImportsOnlyWhatItMay(t *testing.T) {
	t.Parallel()
	allowed := map[string][]string{"gen": {"templates"}, "runtime": {"tools", "plugin"}}
	topFolder := func(importPath string) string { return strings.Split(importPath, "/")[1] }
	for line := range strings.Lines(runProgram(t, repositoryRoot, nil, "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")) {
		packages := strings.Fields(line)
		for _, imported := range packages[1:] {
			own := topFolder(packages[0])
			if strings.HasPrefix(imported, "gdpilot/") && topFolder(imported) != own && !slices.Contains(allowed[own], topFolder(imported)) {
				t.Errorf("%s imports %s", packages[0], imported)
			}
		}
	}
}
