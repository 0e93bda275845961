// Package spec holds the types that the generated catalog is written in.
package spec

import (
	"io/fs"
	"slices"
	"time"
)

// Millisecond lets generated tables state timeouts without a further import.
const Millisecond = time.Millisecond

// Place is where a tool runs.
type Place string

// The places.
const (
	InServer Place = "server"
	InEditor Place = "editor"
	InGame   Place = "game"
)

// Gate names the parameter that lets a disturbing tool through do-not-disturb.
type Gate string

// The gates.
const (
	GateFocus  Gate = "allow_ui_focus"
	GateWindow Gate = "allow_window"
)

// Tool is one catalog entry. catalog/catalog.schema.json explains the fields.
type Tool struct {
	Name, Description, Toolset string
	Keywords, Aliases          []string
	Runs                       Place
	Readiness                  string
	Gate                       Gate
	Paged                      string
	Timeout                    time.Duration
	Example                    JSON
	Routing                    *Routing

	ReadOnly, Destructive, Idempotent, OpenWorld   bool
	Listed, Internal, Undoable, Batchable, Picture bool

	// Schemas reads the tool's schemas on first use, which keeps start-up quick.
	Schemas func() *Schemas
}

// ReadinessRule says which editor states a call waits out and which refuse it.
type ReadinessRule struct{ Wait, Refuse []string }

// Resource is a godot:// address that a read-only tool answers.
type Resource struct {
	URI, Description, Tool string
	Arguments              map[string]string
}

// Recipe is a worked call for a job that needs no tool of its own.
type Recipe struct {
	Name, Description, Tool string
	Keywords                []string
	Arguments               JSON
}

// Catalog indexes the tools.
type Catalog struct {
	// Public holds the tools that clients may call, in catalog order.
	Public []*Tool
	byName map[string]*Tool
}

// NewCatalog joins the tools of all domains and ties each to its file in schemas.
func NewCatalog(schemas fs.FS, domains ...[]*Tool) *Catalog {
	catalog := &Catalog{byName: map[string]*Tool{}}
	for _, tool := range slices.Concat(domains...) {
		tool.Schemas = LazySchema[Schemas](schemas, tool.Name)
		catalog.byName[tool.Name] = tool
		for _, alias := range tool.Aliases {
			catalog.byName[alias] = tool
		}
		if !tool.Internal {
			catalog.Public = append(catalog.Public, tool)
		}
	}
	return catalog
}

// Lookup finds a tool, internal ones too, by name or alias. It returns nil if there is none.
func (c *Catalog) Lookup(name string) *Tool { return c.byName[name] }

// Names lists the public tools' names.
func (c *Catalog) Names() []string {
	names := make([]string, len(c.Public))
	for i, tool := range c.Public {
		names[i] = tool.Name
	}
	return names
}
