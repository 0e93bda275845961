package bridge

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"sync"

	"github.com/mark3labs/mcp-go/mcp"

	"gdpilot/tools/spec"
)

// Attach carries MCP between a client's pipes and the backend until the input ends.
func Attach(ctx context.Context, conn *Conn, in io.Reader, out io.Writer) error {
	var writing sync.Mutex
	write := func(message []byte) {
		writing.Lock()
		defer writing.Unlock()
		_, _ = out.Write(append(message, '\n'))
	}
	var inFlight sync.WaitGroup
	defer inFlight.Wait()
	for lines := bufio.NewReader(in); ; {
		line, err := lines.ReadBytes('\n')
		if len(bytes.TrimSpace(line)) > 0 {
			var head struct {
				ID     spec.JSON
				Method string
			}
			_ = json.Unmarshal(line, &head) // the backend answers what does not parse
			forward := func() {
				if err := conn.Post(ctx, line, write); err != nil && head.ID != nil {
					write(spec.Encode(map[string]any{"jsonrpc": "2.0", "id": head.ID, "error": mcp.JSONRPCErrorDetails{Code: mcp.INTERNAL_ERROR, Message: err.Error()}}))
				}
			}
			if head.Method == "initialize" {
				forward() // later messages need the session it opens
			} else {
				inFlight.Go(forward)
			}
		}
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
	}
}
