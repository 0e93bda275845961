package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"gdpilot/runtime/e2e/rig"
	"gdpilot/runtime/version"
	"gdpilot/tools/project"
)

// repositoryRoot is relative to this package.
const repositoryRoot = "../.."

// runProgram runs a command that must succeed and returns its output. A nil env is this process's.
func runProgram(t *testing.T, dir string, env []string, words ...string) string {
	t.Helper()
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir, cmd.Env = dir, env
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", strings.Join(words, " "), err, output)
	}
	return string(output)
}

func expectLines(t *testing.T, output string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)" + pattern).MatchString(output) {
			t.Errorf("no %q in\n%s", pattern, output)
		}
	}
}

func TestTheArchiveAndAClonesBuildWorkWithTheCheckoutGone(t *testing.T) {
	t.Parallel()
	clone, unpacked, built := filepath.Join(t.TempDir(), "clone"), t.TempDir(), t.TempDir()
	runProgram(t, "", nil, "git", "clone", "--quiet", "file://"+orFatal(filepath.Abs(repositoryRoot))(t), clone)
	runProgram(t, clone, nil, "make", "build", "dist", "PLATFORMS="+runtime.GOOS+"/"+runtime.GOARCH)
	runProgram(t, clone+"/dist", nil, "sha256sum", "--check", "checksums.txt")
	runProgram(t, unpacked, nil, "tar", "xf", clone+"/dist/gdpilot_"+version.Number+"_"+runtime.GOOS+"_"+runtime.GOARCH+".tar.gz")
	orFatal(0, os.Rename(clone+"/bin/gdpilot", built+"/gdpilot"))(t)
	orFatal(0, os.RemoveAll(clone))(t)

	for _, gdpilot := range []string{unpacked + "/gdpilot", built + "/gdpilot"} {
		p := &rig.Project{Dir: project.Dir(t.TempDir()), Home: rig.NewHome(t)}
		p.Write(project.File, rig.EmptyProject)
		for _, words := range [][]string{
			{"install", "."},
			{"call", "create_scene", `{"scene_path": "res://main.tscn"}`},
			{"call", "open_scene", `{"scene_path": "res://main.tscn"}`},
			{"call", "create_node", `{"parent_path": ".", "node_type": "Timer", "node_name": "Clock"}`},
			{"call", "save_scene"},
			{"stop"},
		} {
			runProgram(t, string(p.Dir), p.Home.Env, append([]string{gdpilot}, words...)...)
		}
		expectLines(t, p.Read("main.tscn"), `name="Clock" type="Timer"`)
	}
}

func TestDoctorNamesEachBrokenHopAndItsFix(t *testing.T) {
	t.Parallel()
	h := rig.NewHome(t)
	p := h.NewProject(t, nil)
	h.Run("uninstall", string(p.Dir))
	p.Write(".mcp.json", `{"mcpServers": {"gdpilot": {"command": "/gone/gdpilot"}}}`)
	p.Write(".cursor/mcp.json", "{\n\n  oops")
	h.Env = append(h.Env, "GODOT_BIN=/gone/godot")

	report, _, code := h.Run("doctor", "--project", string(p.Dir))
	expectLines(t, report, `^FAIL +Godot .*/gone/godot`, `^FAIL +Addon .*\n.*gdpilot install`, `^ok +Backend`,
		`^FAIL +Claude Code .*/gone/gdpilot.*\n.*configure claude-code`, `^FAIL +Cursor .*line 3`)
	if _, complaint, refused := h.Run("configure", "cursor", "--project", string(p.Dir)); code != 1 || refused != 1 || p.Read(".cursor/mcp.json") != "{\n\n  oops" {
		t.Errorf("doctor exited with %d, and configure with %d: %s", code, refused, complaint)
	}
}

func TestUninstallingUnderAnOpenEditorLasts(t *testing.T) {
	t.Parallel()
	p := rig.NewHome(t).NewProject(t, nil)
	p.OpenEditor(t, false)
	p.Agent(t, "--no-launch").AwaitEditor()
	report, _, _ := p.Home.Run("doctor", "--project", string(p.Dir))
	expectLines(t, report, `^ok +Godot +4\.`, `^ok +Addon`, `^ok +Link +the editor answers`)

	p.Home.Run("uninstall", string(p.Dir))
	rig.Eventually(t, "the editor has let go", func() bool { return len(p.Home.Status().Editors) == 0 })
	if settings := p.Read(project.File); strings.Contains(settings, "gdpilot") || p.Exists("addons") {
		t.Errorf("the addon is still there:\n%s", settings)
	}
}

func TestEveryCommandHasHelpAndCompletions(t *testing.T) {
	t.Parallel()
	h := rig.NewHome(t)
	overview, _, _ := h.Run("--help")
	for _, command := range strings.Fields("attach call configure doctor install serve status stop test tools uninstall") {
		help, _, _ := h.Run(command, "--help")
		expectLines(t, overview, `^  `+command+` +\w`)
		expectLines(t, help, `^  gdpilot `+command)
	}
	for want, words := range map[string][]string{
		version.Number:      {"--version"},
		"^claude-desktop$":  {"__complete", "configure", "cl"},
		"^#compdef gdpilot": {"completion", "zsh"},
		`"attach"`:          {"configure", "codex", "--print"},
	} {
		output, _, _ := h.Run(words...)
		expectLines(t, output, want)
	}
}

func TestTheDemoBuildsAndPlaysALevel(t *testing.T) {
	t.Parallel()
	demo, scratch := filepath.Join(t.TempDir(), "demo"), t.TempDir()
	runProgram(t, "", nil, "go", "build", "-o", demo, "gdpilot/runtime/cmd/demo")
	output := runProgram(t, "", append(rig.NewHome(t).Env, "TMPDIR="+scratch), demo, rig.Binary())
	expectLines(t, output, `^save_scenario`, `^Its screenshot is `+regexp.QuoteMeta(scratch))
}
