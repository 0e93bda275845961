package backend

import (
	"context"
	"encoding/base64"
	"net/http"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"gdpilot/runtime/pipeline"
	"gdpilot/runtime/version"
	"gdpilot/tools/spec"
)

const maxMessageBytes = 32 << 20

// anyTool is the one tool that mcp-go knows. Which tools exist, and for whom, is the pipeline's business,
// so every call is steered here and the list is written per client.
const anyTool = "any"

type steeredCall struct{ name string }

func newMCPHandler(calls *pipeline.Pipeline) http.Handler {
	hooks := &server.Hooks{}
	hooks.AddAfterListTools(func(_ context.Context, _ any, request *mcp.ListToolsRequest, result *mcp.ListToolsResult) {
		result.Tools = nil
		for _, tool := range calls.Listed(pipeline.ClientFrom(request.Header)) {
			result.Tools = append(result.Tools, describeTool(tool))
		}
	})
	hooks.AddBeforeCallTool(func(_ context.Context, _ any, request *mcp.CallToolRequest) {
		request.Params.Name, request.Params.Arguments = anyTool, steeredCall{request.Params.Name}
	})
	protocol := server.NewMCPServer("gdpilot", version.Number, server.WithToolCapabilities(false), server.WithHooks(hooks), server.WithRecovery())
	protocol.AddTool(mcp.NewTool(anyTool), func(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		name := request.Params.Arguments.(steeredCall).name
		outcome := calls.Call(ctx, pipeline.ClientFrom(request.Header), name, request.Params.RawArguments, progressOf(ctx, protocol, request))
		return toolResult(outcome), nil
	})
	return server.NewStreamableHTTPServer(protocol, server.WithMaxRequestBodyBytes(maxMessageBytes))
}

func describeTool(tool *spec.Tool) mcp.Tool {
	described := mcp.NewToolWithRawSchema(tool.Name, tool.Description, tool.Schemas().Input)
	described.RawOutputSchema = tool.Schemas().Output
	described.Annotations = mcp.ToolAnnotation{
		ReadOnlyHint: &tool.ReadOnly, DestructiveHint: &tool.Destructive, IdempotentHint: &tool.Idempotent, OpenWorldHint: &tool.OpenWorld,
	}
	return described
}

func progressOf(ctx context.Context, protocol *server.MCPServer, request mcp.CallToolRequest) pipeline.Progress {
	return func(done, total float64, message string) {
		if request.Params.Meta == nil || request.Params.Meta.ProgressToken == nil {
			return
		}
		params := map[string]any{"progressToken": request.Params.Meta.ProgressToken, "progress": done, "message": message}
		if total > 0 {
			params["total"] = total
		}
		_ = protocol.SendNotificationToClient(ctx, "notifications/progress", params) // progress may be dropped
	}
}

func toolResult(outcome pipeline.Outcome) *mcp.CallToolResult {
	text := mcp.NewTextContent(string(outcome.JSON))
	if picture := outcome.Picture; picture != nil {
		// No structuredContent: some clients drop the content beside it, the image too.
		return &mcp.CallToolResult{Content: []mcp.Content{mcp.NewImageContent(base64.StdEncoding.EncodeToString(picture.Data), picture.MIMEType), text}}
	}
	return &mcp.CallToolResult{Content: []mcp.Content{text}, RawStructuredContent: outcome.JSON, IsError: outcome.Failed}
}
