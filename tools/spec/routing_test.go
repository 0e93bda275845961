package spec

import (
	"strings"
	"testing"
)

func TestARoutingTurnsACallIntoAnother(t *testing.T) {
	routing := Routing{By: []string{"action", "method"}, Spread: "params", Routes: []Route{
		{When: []string{"time", "step"}, Tool: "step", Passes: []string{"timeout"}, Rename: map[string]string{"timeout": "ms", "n": "frames"},
			Max: map[string]float64{"frames": 60}},
		{When: []string{"time", "freeze"}, Tool: "freeze"},
		{When: []string{"click"}, Tool: "click", Passes: []string{"text"}},
	}}
	for call, want := range map[string]string{
		`{"action":"time","method":"step","timeout":5,"text":"","params":{"n":60,"typo":1}}`: `step {"ms":5,"frames":60,"typo":1}`,
		`{"action":"click","method":"step","text":"a","params":{"text":"b"}}`:                `click {"text":"b"}`,
		`{"action":"time","method":"step","params":{"n":"61"}}`:                              "frames is at most 60",
		`{"action":"time"}`: "with time, method must be one of step, freeze",
	} {
		tool, args, err := routing.Resolve(JSON(call))
		got := tool + " " + string(args)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s gives %s, want %s", call, got, want)
		}
	}
}
