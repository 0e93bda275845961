// Package display provides a screen that no one sees, for pictures from headless machines.
package display

import (
	"bufio"
	"os/exec"
	"strings"
	"sync"
	"time"

	"gdpilot/runtime/proc"
	"gdpilot/tools/api"
)

const closeTimeout = 2 * time.Second

// Virtual is an Xvfb server, started on first use. Its zero value is ready.
type Virtual struct {
	mu     sync.Mutex
	server *proc.Child
	name   string
}

// Name returns the value for DISPLAY.
func (v *Virtual) Name() (string, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.server != nil && v.server.Running() {
		return v.name, nil
	}
	if _, err := exec.LookPath("Xvfb"); err != nil {
		return "", api.CodeNoDisplay.Errorf("There is no display to draw on, and Xvfb is not installed.")
	}
	cmd := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten", "tcp", "-noreset")
	output, err := cmd.StdoutPipe()
	if err == nil {
		v.server, err = proc.Start(cmd)
	}
	if err != nil {
		return "", api.CodeNoDisplay.Errorf("Xvfb could not be started: %v.", err)
	}
	number, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		return "", api.CodeNoDisplay.Errorf("Xvfb ended with code %d before it had a display.", v.server.ExitCode())
	}
	v.name = ":" + strings.TrimSpace(number)
	return v.name, nil
}

// Close ends the server, if it was started.
func (v *Virtual) Close() {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.server != nil {
		v.server.Stop(closeTimeout)
	}
}
