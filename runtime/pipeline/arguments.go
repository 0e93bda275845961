package pipeline

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"gdpilot/runtime/repair"
	"gdpilot/tools/api"
	"gdpilot/tools/spec"
)

// MaxDepth is the deepest nesting of a call's arguments. It leaves GDScript's call stack room to walk them.
const MaxDepth = 256

// ErrTooDeep refuses arguments past MaxDepth.
var ErrTooDeep = api.CodeLimitExceeded.Errorf("The arguments are nested deeper than %d levels.", MaxDepth)

// checkArguments returns the arguments repaired, with defaults and clean paths, and notes the session they name.
func (c *call) checkArguments(tool *spec.Tool, args spec.JSON) (spec.JSON, error) {
	if repair.Depth(args) > MaxDepth {
		return nil, ErrTooDeep
	}
	schema := tool.Schemas().Arguments
	args, hasPaths, err := repair.Arguments(args, schema.Shape(), nil)
	if err != nil {
		return nil, withExample(tool, err.Error())
	}
	if err := schema.Validate(args); err != nil {
		return nil, withExample(tool, describeMismatch(err))
	}
	c.sessionID = cmp.Or(controlsIn(args).SessionID, c.sessionID)
	if !hasPaths {
		return args, nil
	}
	// Paths take a second pass because the session, and so the project, is known only now.
	dir, err := c.project()
	if err != nil {
		return nil, err
	}
	args, _, err = repair.Arguments(args, schema.Shape(), dir.Check)
	return args, err
}

func withExample(tool *spec.Tool, problem string) error {
	failure := api.CodeInvalidArgument.Errorf("%s: %s", tool.Name, problem)
	if json.Valid(tool.Example) {
		return failure.WithHint("Correct it and call again. A valid call: %s", tool.Example)
	}
	return failure
}

const maxMismatches = 3

func describeMismatch(err error) string {
	root, isMismatch := errors.AsType[*jsonschema.ValidationError](err)
	if !isMismatch {
		return err.Error()
	}
	var problems []string
	for queue := []*jsonschema.ValidationError{root}; len(queue) > 0; queue = queue[1:] {
		if queue = append(queue, queue[0].Causes...); len(queue[0].Causes) == 0 {
			where := strings.ReplaceAll(strings.TrimPrefix(queue[0].InstanceLocation, "/"), "/", ".")
			problems = append(problems, strings.TrimPrefix(where+": "+queue[0].Message, ": "))
		}
	}
	slices.Sort(problems) // the validator's order varies between runs
	return strings.Join(problems[:min(len(problems), maxMismatches)], "; ") + "."
}
