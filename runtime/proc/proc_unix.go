//go:build unix

package proc

import (
	"os/exec"
	"syscall"
)

func detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

func killTree(pid int) { _ = syscall.Kill(-pid, syscall.SIGKILL) }
