package pipeline

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"gdpilot/tools/project"
	"gdpilot/tools/spec"
)

// Client is who calls, and the choices they attached with. These travel as headers on every request,
// since the stateless revision of MCP has no session to keep them in.
type Client struct {
	ID       string
	Name     string
	Project  project.Dir
	Toolsets []string
	ReadOnly bool
	NoLaunch bool
}

const clientHeader = "Gdpilot-Client"

// AllToolsets stands for every toolset.
const AllToolsets = "all"

// WriteTo adds the client to a request's headers.
func (c Client) WriteTo(header http.Header) {
	header.Set(clientHeader, url.Values{
		"id":        {c.ID},
		"name":      {c.Name},
		"project":   {string(c.Project)},
		"toolsets":  {strings.Join(c.Toolsets, " ")},
		"read_only": {strconv.FormatBool(c.ReadOnly)},
		"no_launch": {strconv.FormatBool(c.NoLaunch)},
	}.Encode())
}

// ClientFrom reads what WriteTo wrote. A request without it comes from a client with no choices.
func ClientFrom(header http.Header) Client {
	values, _ := url.ParseQuery(header.Get(clientHeader))
	return Client{
		ID:       values.Get("id"),
		Name:     values.Get("name"),
		Project:  project.Dir(values.Get("project")),
		Toolsets: strings.Fields(values.Get("toolsets")),
		ReadOnly: values.Get("read_only") == "true",
		NoLaunch: values.Get("no_launch") == "true",
	}
}

// Label is the client's name for people.
func (c Client) Label() string { return cmp.Or(c.Name, "MCP client") }

// Lists reports whether the client asked to see a tool in tools/list.
func (c Client) Lists(tool *spec.Tool) bool {
	return tool.Listed || slices.Contains(c.Toolsets, AllToolsets) || slices.Contains(c.Toolsets, tool.Toolset)
}
