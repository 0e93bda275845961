package pipeline

import (
	"context"

	"gdpilot/runtime/policy"
	"gdpilot/runtime/session"
	"gdpilot/tools/api"
	"gdpilot/tools/spec"
)

// Listed returns the tools that a client sees in tools/list.
func (p *Pipeline) Listed(client Client) []*spec.Tool {
	c := p.newCall(client, nil)
	chosen := c.policy()
	var tools []*spec.Tool
	for _, tool := range api.Catalog.Public {
		if client.Lists(tool) && c.checkAgainst(chosen, tool) == nil {
			tools = append(tools, tool)
		}
	}
	return tools
}

func (c *call) policy() policy.Policy {
	dir, err := c.project()
	if err != nil {
		return policy.Default() // a call with no project can change none
	}
	return policy.Load(c.home, dir)
}

func (c *call) checkEnabled(tool *spec.Tool) error {
	if isProxy(tool.Name) { // whether it writes depends on the tool that it runs, which is checked in turn
		tool = &spec.Tool{Name: tool.Name, Toolset: tool.Toolset, ReadOnly: true}
	}
	return c.checkAgainst(c.policy(), tool)
}

func (c *call) checkAgainst(chosen policy.Policy, tool *spec.Tool) error {
	if c.client.ReadOnly && !tool.ReadOnly {
		return api.CodeToolDisabled.Errorf("%s changes things, and this client is attached with --read-only.", tool.Name).
			WithHint("Ask the user to remove --read-only from the client's configuration.")
	}
	return chosen.Check(tool)
}

// checkGate applies do-not-disturb. A headless editor has no one to disturb, and nor has one that is yet to be launched.
func (c *call) checkGate(tool *spec.Tool, given controls) error {
	if tool.Gate == "" || (tool.Gate == spec.GateFocus && given.AllowUIFocus) || (tool.Gate == spec.GateWindow && given.AllowWindow) {
		return nil
	}
	if editor, err := c.linkedEditor(); err != nil || editor.Headless || !c.policy().DoNotDisturb {
		return nil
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
	if err != nil {
		return err
	}
	if _ = c.awaitEditor(ctx); len(c.sessions.Find(session.Editor, dir)) == 0 { // a refused editor has no state either
		return nil
	}
	step := *c
	step.passTurn = func() {} // the tool's own work has yet to begin
	_, err = api.AwaitReadiness.Call(ctx, step.inner, api.AwaitReadinessArgs{Rule: tool.Readiness})
	return err
}
