// Package bridge is the client's side of the backend: it finds or starts one and carries MCP messages to it.
package bridge

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"time"

	"github.com/gofrs/flock"

	"gdpilot/runtime/backend"
	"gdpilot/runtime/home"
	"gdpilot/runtime/proc"
)

const (
	startTimeout = 15 * time.Second
	pollInterval = 2 * time.Millisecond
)

// running returns the record of a backend that accepts connections.
func running(dir home.Dir) (home.Record, bool) {
	record, err := dir.ReadRecord()
	if err != nil {
		return record, false
	}
	conn, err := net.Dial("tcp4", fmt.Sprintf("127.0.0.1:%d", record.HTTPPort))
	return record, err == nil && conn.Close() == nil
}

// Ensure adopts the running backend or starts one.
func Ensure(ctx context.Context, dir home.Dir) (home.Record, error) {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	starting := flock.New(dir.Path("start.lock"))
	if _, err := starting.TryLockContext(ctx, pollInterval); err != nil {
		return home.Record{}, err
	}
	defer starting.Close()
	if record, up := running(dir); up {
		return record, nil
	}
	child, logPath, err := startBackend(dir)
	if err != nil {
		return home.Record{}, err
	}
	for {
		if record, up := running(dir); up {
			return record, nil
		}
		select {
		case <-time.After(pollInterval):
			continue
		case <-child.Done:
		case <-ctx.Done():
		}
		output, _ := os.ReadFile(logPath)
		return home.Record{}, fmt.Errorf("the backend did not start: %s", output)
	}
}

func startBackend(dir home.Dir) (child *proc.Child, logPath string, err error) {
	self, err := os.Executable()
	if err != nil {
		return nil, "", err
	}
	log, err := dir.CreateLog("backend")
	if err != nil {
		return nil, "", err
	}
	defer log.Close()
	cmd := exec.Command(self, "serve")
	cmd.Env = append(os.Environ(), home.Variable+"="+string(dir))
	cmd.Stdout, cmd.Stderr = log, log
	child, err = proc.Start(cmd)
	return child, log.Name(), err
}

// Stop ends the backend and whatever it launched. It reports whether one was running.
func Stop(ctx context.Context, dir home.Dir) (bool, error) {
	record, up := running(dir)
	if !up {
		return false, nil
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, record.URL(backend.StopPath), nil)
	if err != nil {
		return true, err
	}
	request.Header.Set("Authorization", "Bearer "+record.HTTPToken)
	if response, err := loopback.Do(request); err == nil { // it may end before it answers
		response.Body.Close()
	}
	lock := backend.Lock(dir)
	defer lock.Close()
	_, err = lock.TryLockContext(ctx, pollInterval)
	return true, err
}
