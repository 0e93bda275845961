package server

import (
	"context"

	"gdpilot/tools/api"
)

// CallTool runs any public tool.
func (c *Call) CallTool(ctx context.Context, args api.CallToolArgs) (api.CallToolResult, error) {
	return c.AsClient(ctx, args.Name, args.Arguments)
}
