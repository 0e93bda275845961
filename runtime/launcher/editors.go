// Package launcher starts headless editors for projects that have none open, and ends them again.
package launcher

import (
	"context"
	"fmt"
	"hash/crc32"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"time"

	"gdpilot/runtime/godot"
	"gdpilot/runtime/home"
	"gdpilot/runtime/install"
	"gdpilot/runtime/proc"
	"gdpilot/runtime/session"
	"gdpilot/tools/api"
	"gdpilot/tools/project"
)

// startTimeout is long because an editor imports the whole project before it links.
const startTimeout = 10 * time.Minute

// Editors owns the editors that the backend started.
type Editors struct {
	Home     home.Dir
	Sessions *session.Registry

	mu      sync.Mutex
	running map[project.Dir]*editor
}

type editor struct {
	*proc.Child
	logPath string
}

// Ensure returns once the project has a linked editor. Callers that arrive together share one start.
func (e *Editors) Ensure(ctx context.Context, dir project.Dir) error {
	started, err := e.start(dir)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go func() {
		select {
		case <-started.Done:
			cancel(api.CodeNoEditor.Errorf("The headless editor ended with code %d.", started.ExitCode()).WithHint("Its output is in %s.", started.logPath))
		case <-time.After(startTimeout):
			cancel(api.CodeNoEditor.Errorf("The headless editor did not link in %s.", startTimeout).WithHint("Its output is in %s.", started.logPath))
		case <-ctx.Done():
		}
	}()
	err = e.Sessions.Await(ctx, func() bool { return len(e.Sessions.Find(session.Editor, dir)) > 0 || e.Sessions.Refusal(dir) != nil })
	if refusal := e.Sessions.Refusal(dir); refusal != nil {
		started.Kill()
		return refusal
	}
	return err
}

func (e *Editors) start(dir project.Dir) (*editor, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if started := e.running[dir]; started != nil && started.Running() {
		return started, nil
	}
	if err := install.Check(dir); err != nil {
		return nil, err
	}
	cmd, err := EditorCommand(dir, "--headless")
	if err != nil {
		return nil, err
	}
	log, err := e.Home.CreateLog(fmt.Sprintf("editor-%08x", crc32.ChecksumIEEE([]byte(dir))))
	if err != nil {
		return nil, err
	}
	defer log.Close()
	cmd.Stdout, cmd.Stderr = log, log
	cmd.Env = append(cmd.Env, home.Variable+"="+string(e.Home), "GDPILOT_LAUNCH=editor")
	e.Sessions.ForgetRefusal(dir)
	child, err := proc.Start(cmd)
	if err != nil {
		return nil, api.CodeNoEditor.Errorf("Godot could not be started: %v.", err)
	}
	if e.running == nil {
		e.running = map[project.Dir]*editor{}
	}
	e.running[dir] = &editor{child, log.Name()}
	return e.running[dir], nil
}

// EditorCommand opens a project on ports of its own, so that it takes none from the user's editor.
func EditorCommand(dir project.Dir, options ...string) (*exec.Cmd, error) {
	binary, err := godot.Find()
	if err != nil {
		return nil, err
	}
	var ports [3]string
	for i := range ports {
		port, err := proc.FreePort()
		if err != nil {
			return nil, err
		}
		ports[i] = strconv.Itoa(port)
	}
	cmd := exec.Command(binary, "--editor", "--path", string(dir),
		"--lsp-port", ports[0], "--dap-port", ports[1], "--debug-server", "tcp://127.0.0.1:"+ports[2])
	cmd.Args = append(cmd.Args, options...)
	// The addon cannot see --lsp-port.
	cmd.Env = append(os.Environ(), "GDPILOT_LSP_PORT="+ports[0])
	return cmd, nil
}

// Close ends every editor that was started here.
func (e *Editors) Close() {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, started := range e.running {
		started.Kill()
	}
}
