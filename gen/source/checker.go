package source

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"
	validator "github.com/santhosh-tekuri/jsonschema/v5"
)

// Checker validates values written in the catalog and reports faults where they stand.
type Checker struct{ schema *validator.Schema }

// NewChecker compiles a schema that the compiler built, so one that does not compile is a bug.
func NewChecker(schema *jsonschema.Schema) *Checker {
	text, err := json.Marshal(schema)
	if err != nil {
		panic(err)
	}
	return &Checker{validator.MustCompileString("catalog:///schema.json", string(text))}
}

// Check adds a fault, led by prefix, for each way in which the value at a place breaks the schema.
func (c *Checker) Check(value []byte, at Place, prefix string, faults *Faults) {
	decoder := json.NewDecoder(bytes.NewReader(value))
	decoder.UseNumber()
	var decoded any
	if err := decoder.Decode(&decoded); err != nil {
		faults.Add(at, "%s%v", prefix, err)
		return
	}
	if failure, failed := errors.AsType[*validator.ValidationError](c.schema.Validate(decoded)); failed {
		c.report(failure, at, prefix, faults)
	}
}

func (c *Checker) report(failure *validator.ValidationError, root Place, prefix string, faults *Faults) {
	for _, cause := range failure.Causes {
		c.report(cause, root, prefix, faults)
	}
	if len(failure.Causes) > 0 {
		return
	}
	at := root.Pointer(failure.InstanceLocation)
	owner, aboutKeys := strings.CutSuffix(failure.KeywordLocation, "/additionalProperties")
	if !aboutKeys {
		faults.Add(at, "%s%s", prefix, failure.Message)
		return
	}
	known := slices.Sorted(maps.Keys(c.schemaAt(owner).Properties))
	for key := range pairs(at.node) {
		if !slices.Contains(known, key.Value) {
			faults.Unknown(at.In(key.Value), "key", key.Value, known)
		}
	}
}

// schemaAt follows a keyword location through the few keywords that the compiler's schemas use.
func (c *Checker) schemaAt(location string) *validator.Schema {
	schema := c.schema
	steps := strings.Split(location, "/")
	for i := 1; i < len(steps); i++ {
		switch steps[i] {
		case "properties":
			i++
			schema = schema.Properties[steps[i]]
		case "items":
			schema = schema.Items2020
		case "additionalProperties":
			schema = schema.AdditionalProperties.(*validator.Schema)
		case "$ref":
			schema = schema.Ref
		}
	}
	return schema
}
