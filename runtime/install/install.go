// Package install puts the addon into a project and enables it.
package install

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/natefinch/atomic"

	"gdpilot/plugin"
	"gdpilot/tools/api"
	"gdpilot/tools/project"
)

const pluginEntry = `"res://` + plugin.Dir + `/plugin.cfg"`

var enabledList = regexp.MustCompile(`(?m)^\[editor_plugins\][^\[]*?^enabled=PackedStringArray\((\)?)`)

// Install writes the addon's files and enables it in project.godot.
func Install(dir project.Dir) error {
	err := fs.WalkDir(plugin.FS, plugin.Dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, _ := plugin.FS.ReadFile(name)
		if err := os.MkdirAll(filepath.Dir(dir.Abs(name)), 0o755); err != nil {
			return err
		}
		return os.WriteFile(dir.Abs(name), content, 0o644)
	})
	if err != nil {
		return err
	}
	settings, err := os.ReadFile(dir.Abs(project.File))
	if err != nil || bytes.Contains(settings, []byte(pluginEntry)) {
		return err
	}
	return atomic.WriteFile(dir.Abs(project.File), bytes.NewReader(enable(settings)))
}

func enable(settings []byte) []byte {
	match := enabledList.FindSubmatchIndex(settings)
	if match == nil {
		return append(settings, "\n[editor_plugins]\n\nenabled=PackedStringArray("+pluginEntry+")\n"...)
	}
	entry := pluginEntry
	if match[2] == match[3] {
		entry += ", "
	}
	return bytes.Join([][]byte{settings[:match[2]], settings[match[2]:]}, []byte(entry))
}

// Check says why an editor on this project would not link.
func Check(dir project.Dir) error {
	settings, _ := os.ReadFile(dir.Abs(project.File))
	if _, err := os.Stat(dir.Abs(plugin.Dir + "/plugin.cfg")); err != nil || !bytes.Contains(settings, []byte(pluginEntry)) {
		return api.CodeNoEditor.Errorf("The gdpilot addon is not enabled in %s.", dir).WithHint("Run `gdpilot install %q` in a shell.", dir)
	}
	return nil
}
