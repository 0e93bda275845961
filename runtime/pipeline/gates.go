package pipeline

import (
	"context"

	"gdpilot/runtime/session"
	"gdpilot/tools/api"
	"gdpilot/tools/spec"
)

// Listed returns the tools that a client sees in tools/list.
func (p *Pipeline) Listed(client Client) []*spec.Tool {
	c := &call{Pipeline: p, client: client}
	var tools []*spec.Tool
	for _, tool := range api.Catalog.Public {
		if client.Lists(tool) && c.checkEnabled(tool) == nil {
			tools = append(tools, tool)
		}
	}
	return tools
}

func (c *call) checkEnabled(tool *spec.Tool) error {
	if c.client.ReadOnly && !tool.ReadOnly {
		return api.CodeToolDisabled.Errorf("%s changes things, and this client is attached with --read-only.", tool.Name)
	}
	return nil
}

// checkGate applies do-not-disturb. A headless editor has no one to disturb.
func (c *call) checkGate(ctx context.Context, tool *spec.Tool, given controls) error {
	allowed := map[spec.Gate]bool{"": true, spec.GateFocus: given.AllowUIFocus, spec.GateWindow: given.AllowWindow}
	if allowed[tool.Gate] {
		return nil
	}
	editor, _, err := c.target(ctx, spec.InEditor)
	if err != nil || editor.Headless {
		return err
	}
	return api.CodeDoNotDisturb.Errorf("%s would disturb the person at the editor, and do-not-disturb is on.", tool.Name).
		WithHint("Call again with %s set to true if they expect it.", tool.Gate)
}

// awaitReadiness has the editor apply a server tool's rule. With no editor there is no state to wait for.
func (c *call) awaitReadiness(ctx context.Context, tool *spec.Tool) error {
	if rule := api.Readiness[tool.Readiness]; rule.Wait == nil && rule.Refuse == nil {
		return nil
	}
	dir, err := c.project()
	if err != nil || len(c.sessions.Find(session.Editor, dir)) == 0 {
		return err
	}
	_, err = api.AwaitReadiness.Call(ctx, c.inner, api.AwaitReadinessArgs{Rule: tool.Readiness})
	return err
}
