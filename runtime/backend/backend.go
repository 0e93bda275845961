// Package backend is `gdpilot serve`: the one process that MCP clients, editors and games all connect to.
package backend

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strconv"
	"time"

	"github.com/gofrs/flock"

	"gdpilot/runtime/home"
	"gdpilot/runtime/launcher"
	"gdpilot/runtime/link"
	"gdpilot/runtime/pipeline"
	"gdpilot/runtime/session"
	"gdpilot/runtime/version"
	"gdpilot/tools/api"
)

// The backend's HTTP paths.
const (
	MCPPath  = "/mcp"
	StopPath = "/stop"
)

const (
	defaultHTTPPort = 8000
	defaultWSPort   = 9500
	headerTimeout   = 5 * time.Second
)

// ErrRunning means that another backend holds this home's lock.
var ErrRunning = errors.New("a backend is already running; `gdpilot status` shows it")

// Lock is held by a backend for as long as it lives.
func Lock(dir home.Dir) *flock.Flock { return flock.New(dir.Path("backend.lock")) }

// Serve runs until the context ends or a client asks it to stop.
func Serve(ctx context.Context, dir home.Dir) error {
	lock := Lock(dir)
	if locked, err := lock.TryLock(); err != nil {
		return err
	} else if !locked {
		return ErrRunning
	}
	defer lock.Close()
	httpListener, err := listen("GDPILOT_HTTP_PORT", defaultHTTPPort)
	if err != nil {
		return err
	}
	defer httpListener.Close()
	wsListener, err := listen("GDPILOT_WS_PORT", defaultWSPort)
	if err != nil {
		return err
	}
	defer wsListener.Close()
	record := home.Record{
		PID: os.Getpid(), Version: version.Number, Catalog: api.Hash,
		HTTPPort: portOf(httpListener), HTTPToken: home.NewSecret(),
		WSPort: portOf(wsListener), WSToken: home.NewSecret(),
	}

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	sessions := session.NewRegistry()
	editors := &launcher.Editors{Home: dir, Sessions: sessions}
	defer editors.Close()
	calls := pipeline.New(dir, sessions, editors)
	defer calls.Close()
	routes := http.NewServeMux()
	routes.Handle(MCPPath, newMCPHandler(calls))
	routes.HandleFunc("POST "+StopPath, func(http.ResponseWriter, *http.Request) { stop() })
	go serveOn(httpListener, guard(record.HTTPToken, routes))
	go serveOn(wsListener, &link.Server{Secret: record.WSToken, Admit: sessions.Admit, Serve: sessions.Serve})

	if err := dir.WriteRecord(record); err != nil {
		return err
	}
	defer dir.RemoveRecord()
	slog.Info("serving", "mcp", record.URL(MCPPath), "ws_port", record.WSPort)
	<-ctx.Done()
	return nil
}

func serveOn(listener net.Listener, handler http.Handler) {
	_ = (&http.Server{Handler: handler, ReadHeaderTimeout: headerTimeout}).Serve(listener) // ends when the listener is closed
}

// listen takes the port that was asked for or fails. Only a default port gives way to a free one.
func listen(variable string, defaultPort int) (net.Listener, error) {
	on := func(port string) (net.Listener, error) { return net.Listen("tcp4", "127.0.0.1:"+port) }
	if asked := os.Getenv(variable); asked != "" {
		listener, err := on(asked)
		if err != nil {
			return nil, fmt.Errorf("%s=%s: %w; choose another port, or 0 for any", variable, asked, err)
		}
		return listener, nil
	}
	if listener, err := on(strconv.Itoa(defaultPort)); err == nil {
		return listener, nil
	}
	return on("0")
}

func portOf(listener net.Listener) int { return listener.Addr().(*net.TCPAddr).Port }
