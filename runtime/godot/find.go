// Package godot finds the Godot editor's executable.
package godot

import (
	"os"
	"os/exec"

	"gdpilot/tools/api"
)

// Variable names the executable outright.
const Variable = "GODOT_BIN"

// Find looks in GODOT_BIN, then on PATH.
func Find() (string, error) {
	if named := os.Getenv(Variable); named != "" {
		path, err := exec.LookPath(named)
		if err != nil {
			return "", api.CodeNoEditor.Errorf("%s is %s, which cannot be run.", Variable, named).WithHint("Point %s at a Godot 4.6 editor.", Variable)
		}
		return path, nil
	}
	for _, name := range []string{"godot", "godot4"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", api.CodeNoEditor.Errorf("Godot was not found.").WithHint("Set %s to a Godot 4.6 editor, or put godot on PATH.", Variable)
}
