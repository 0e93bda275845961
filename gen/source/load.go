package source

import (
	"bytes"
	"encoding/json"
	"io"
	"io/fs"
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/invopop/jsonschema"
	"gopkg.in/yaml.v3"
)

// Load reads every catalog/*.yaml below root, in name order.
func Load(root fs.FS, faults *Faults) ([]*File, error) {
	names, err := fs.Glob(root, "catalog/*.yaml")
	if err != nil {
		return nil, err
	}
	var files []*File
	for _, name := range names {
		text, err := fs.ReadFile(root, name)
		if err != nil {
			return nil, err
		}
		files = append(files, parse(name, text, faults))
	}
	return files, nil
}

var syntaxError = regexp.MustCompile(`(?s)^yaml: (?:line (\d+): )?(.*)`)

func parse(name string, text []byte, faults *Faults) *File {
	file := &File{Domain: strings.TrimSuffix(path.Base(name), ".yaml"), At: Place{File: name, Line: 1, Column: 1}}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	var document, second yaml.Node
	if err := decoder.Decode(&document); err != nil {
		if match := syntaxError.FindStringSubmatch(err.Error()); match != nil {
			line, _ := strconv.Atoi(match[1])
			faults.Add(Place{File: name, Line: max(line, 1), Column: 1}, "%s", match[2])
		}
		return file
	}
	if decoder.Decode(&second) != io.EOF {
		faults.Add(Place{File: name, Line: max(second.Line, 1), Column: 1}, "a catalog file holds one YAML document")
	}
	root := document.Content[0]
	file.At.node = root
	dropRepeats(name, root, faults)
	formatChecker().Check(appendJSON(nil, root), file.At, "", faults)
	// Whatever does not decode has just been reported; the rest still gets its checks.
	_ = root.Decode(file)
	return file
}

// dropRepeats reports and removes repeated keys and aliases, either of which would stop the decoder.
func dropRepeats(name string, node *yaml.Node, faults *Faults) {
	if node.Kind == yaml.AliasNode {
		faults.Add(Place{File: name, Line: node.Line, Column: node.Column}, "YAML aliases are not supported; declare a shared field and use it")
		*node = yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: "variant", Line: node.Line, Column: node.Column}
	}
	if node.Kind == yaml.MappingNode {
		var kept []*yaml.Node
		firstLine := map[string]int{}
		for key, value := range pairs(node) {
			if line, repeated := firstLine[key.Value]; repeated {
				faults.Add(Place{File: name, Line: key.Line, Column: key.Column}, "duplicate key %q, first on line %d", key.Value, line)
				continue
			}
			firstLine[key.Value] = key.Line
			kept = append(kept, key, value)
		}
		node.Content = kept
	}
	for _, below := range node.Content {
		dropRepeats(name, below, faults)
	}
}

func appendJSON(out []byte, node *yaml.Node) []byte {
	switch node.Kind {
	case yaml.MappingNode:
		out = append(out, '{')
		for key, value := range pairs(node) {
			out = append(appendJSON(append(appendScalar(out, key.Value), ':'), value), ',')
		}
		return append(bytes.TrimSuffix(out, []byte(",")), '}')
	case yaml.SequenceNode:
		out = append(out, '[')
		for _, item := range node.Content {
			out = append(appendJSON(out, item), ',')
		}
		return append(bytes.TrimSuffix(out, []byte(",")), ']')
	}
	var scalar any
	if node.Tag == "!!timestamp" || node.Decode(&scalar) != nil {
		scalar = node.Value
	}
	if text := appendScalar(nil, scalar); len(text) > 0 {
		return append(out, text...)
	}
	return appendScalar(out, node.Value) // .inf and .nan have no JSON form
}

func appendScalar(out []byte, scalar any) []byte {
	buffer := bytes.NewBuffer(out)
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(scalar)
	return bytes.TrimSuffix(buffer.Bytes(), []byte("\n"))
}

// FormatSchema describes a catalog file.
func FormatSchema() *jsonschema.Schema {
	reflector := jsonschema.Reflector{Anonymous: true, DoNotReference: true}
	schema := reflector.Reflect(&File{})
	schema.Title = "gdpilot catalog file"
	return schema
}

var formatChecker = sync.OnceValue(func() *Checker { return NewChecker(FormatSchema()) })
