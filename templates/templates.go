// Package templates holds the text of everything that the catalog compiler generates.
package templates

import "embed"

// FS holds the templates.
//
//go:embed *.tmpl
var FS embed.FS
