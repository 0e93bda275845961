package bridge

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"

	"github.com/mark3labs/mcp-go/mcp"

	"gdpilot/runtime/backend"
	"gdpilot/runtime/home"
	"gdpilot/runtime/pipeline"
	"gdpilot/tools/spec"
)

// loopback ignores proxy settings, which would send the token elsewhere.
var loopback = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 16, DisableCompression: true}}

// Conn posts one client's MCP messages to the backend.
type Conn struct {
	client    pipeline.Client
	record    home.Record
	sessionID atomic.Value
}

// Connect finds or starts the backend.
func Connect(ctx context.Context, dir home.Dir, client pipeline.Client) (*Conn, error) {
	client.ID = home.NewSecret()[:16]
	record, err := Ensure(ctx, dir)
	return &Conn{client: client, record: record}, err
}

// Post sends a message and passes on each message that comes back.
func (c *Conn) Post(ctx context.Context, message []byte, receive func([]byte)) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.record.URL(backend.MCPPath), bytes.NewReader(message))
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+c.record.HTTPToken)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json, text/event-stream")
	if id, known := c.sessionID.Load().(string); known {
		request.Header.Set(mcp.HeaderSessionID, id)
	}
	c.client.WriteTo(request.Header)
	response, err := loopback.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if id := response.Header.Get(mcp.HeaderSessionID); id != "" {
		c.sessionID.Store(id)
	}
	if strings.HasPrefix(response.Header.Get("Content-Type"), "text/event-stream") {
		return readEvents(response.Body, receive)
	}
	body, err := io.ReadAll(response.Body)
	if body = bytes.TrimSpace(body); err != nil || len(body) == 0 {
		return err
	}
	if body[0] != '{' {
		return fmt.Errorf("%s: %s", response.Status, body)
	}
	receive(body)
	return nil
}

func readEvents(stream io.Reader, receive func([]byte)) error {
	for lines := bufio.NewReader(stream); ; {
		line, err := lines.ReadBytes('\n')
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		if data, isData := bytes.CutPrefix(line, []byte("data:")); isData {
			receive(bytes.TrimSpace(data))
		}
	}
}

func (c *Conn) request(ctx context.Context, method string, params, result any) error {
	reply := struct {
		Result any
		Error  *struct{ Message string }
	}{Result: result}
	var malformed error
	err := c.Post(ctx, spec.Encode(map[string]any{"jsonrpc": "2.0", "id": 1, "method": method, "params": params}), func(message []byte) {
		malformed = json.Unmarshal(message, &reply)
	})
	if reply.Error != nil {
		return errors.New(reply.Error.Message)
	}
	return errors.Join(err, malformed)
}

// Call runs one tool, for commands that are clients themselves. A tool's failure is a *spec.Error.
func (c *Conn) Call(ctx context.Context, tool string, args spec.JSON) (spec.JSON, error) {
	if c.sessionID.Load() == nil {
		hello := map[string]any{"protocolVersion": "2025-06-18", "capabilities": struct{}{}, "clientInfo": mcp.Implementation{Name: "gdpilot"}}
		if err := c.request(ctx, "initialize", hello, new(spec.JSON)); err != nil {
			return nil, err
		}
	}
	var result struct {
		IsError bool
		Content []struct{ Text string }
	}
	if err := c.request(ctx, "tools/call", map[string]any{"name": tool, "arguments": args}, &result); err != nil {
		return nil, err
	}
	text := spec.JSON(result.Content[len(result.Content)-1].Text)
	if result.IsError {
		failure := &spec.Error{}
		_ = json.Unmarshal(text, failure)
		return text, failure
	}
	return text, nil
}
