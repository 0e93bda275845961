package server

import (
	"context"
	"maps"
	"slices"
	"sync"

	"gdpilot/tools/api"
	"gdpilot/tools/rank"
	"gdpilot/tools/spec"
)

const (
	maxRecipes = 3
	// foundBytes keeps a reply under 40 KB.
	foundBytes = 30_000
)

// findable holds the public tools and then the recipes, so that both are ranked on one scale.
var findable = sync.OnceValue(func() *rank.Index {
	var entries []rank.Entry
	for _, tool := range api.Catalog.Public {
		names := append([]string{tool.Name}, tool.Aliases...)
		entries = append(entries, rank.Entry{
			Names: names, Keywords: tool.Keywords, Description: tool.Description, Group: tool.Toolset, Common: tool.Listed,
		})
	}
	for _, recipe := range api.Recipes {
		entries = append(entries, rank.Entry{Names: []string{recipe.Name}, Keywords: recipe.Keywords, Description: recipe.Description})
	}
	return rank.New(entries)
})

// FindTools ranks the catalog against a wish.
func (c *Call) FindTools(_ context.Context, args api.FindToolsArgs) (api.FindToolsResult, error) {
	return Find(args.Query, *args.Limit, c.Enabled), nil
}

// Find describes the best tools for a wish, and the recipes that rank among them. It needs no backend.
func Find(query string, limit int, enabled func(*spec.Tool) error) (result api.FindToolsResult) {
	tools, recipes := search(query, limit)
	room := foundBytes
	for _, tool := range tools {
		found := api.FoundTool{
			Name: tool.Name, Description: tool.Description, Toolset: tool.Toolset, ReadOnly: tool.ReadOnly,
			InputSchema: tool.Schemas().Input, Example: tool.Example,
		}
		if err := enabled(tool); err != nil {
			found.Disabled = err.Error()
		}
		if room -= len(spec.Encode(found)); room < 0 {
			break
		}
		result.Tools = append(result.Tools, found)
	}
	for _, recipe := range recipes {
		result.Recipes = append(result.Recipes,
			api.FoundRecipe{Name: recipe.Name, Description: recipe.Description, Tool: recipe.Tool, Arguments: recipe.Arguments})
	}
	if tools == nil && recipes == nil {
		result.Toolsets = toolsets()
	}
	return result
}

func search(query string, limit int) (tools []*spec.Tool, recipes []spec.Recipe) {
	for _, position := range findable().Search(query) {
		switch public := api.Catalog.Public; {
		case len(tools) == limit:
			return tools, recipes
		case position < len(public):
			tools = append(tools, public[position])
		case len(recipes) < maxRecipes:
			recipes = append(recipes, api.Recipes[position-len(public)])
		}
	}
	return tools, recipes
}

func toolsets() (all []api.ToolsetIndex) {
	for _, name := range slices.Sorted(maps.Keys(api.Toolsets)) {
		toolset := api.ToolsetIndex{Name: name, Description: api.Toolsets[name]}
		for _, tool := range api.Catalog.Public {
			if tool.Toolset == name {
				toolset.Tools = append(toolset.Tools, tool.Name)
			}
		}
		all = append(all, toolset)
	}
	return all
}

// CallTool runs any public tool.
func (c *Call) CallTool(ctx context.Context, args api.CallToolArgs) (api.CallToolResult, error) {
	return c.AsClient(ctx, args.Name, args.Arguments)
}

// CallReadTool runs a public tool that changes nothing.
func (c *Call) CallReadTool(ctx context.Context, args api.CallReadToolArgs) (api.CallReadToolResult, error) {
	if tool := api.Catalog.Lookup(args.Name); tool != nil && !tool.Internal && !tool.ReadOnly {
		return nil, api.CodeNotAllowed.Errorf("%s changes things, and call_read_tool runs only read-only tools.", tool.Name).
			WithHint("Call call_tool with the same arguments.")
	}
	return c.AsClient(ctx, args.Name, args.Arguments)
}
