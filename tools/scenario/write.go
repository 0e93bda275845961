package scenario

import (
	"bytes"
	"slices"

	"gopkg.in/yaml.v3"

	"gdpilot/tools/api"
	"gdpilot/tools/spec"
)

// DefaultMaxFrames is how long a wait_until waits unless it says otherwise.
const DefaultMaxFrames = 600

// FromJournal makes the scenario that does to a fresh game what was done to this one, and then checks its state.
func FromJournal(journal api.GetGameJournalResult, name string) api.Scenario {
	played := api.Scenario{Version: Version, Name: name, Scene: journal.Scene, Seed: journal.Seed, ExpectedErrors: journal.Errors}
	if journal.FPS > 0 {
		played.FPS = &journal.FPS
	}
	tick := 0
	runTo := func(later int) {
		if later > tick {
			played.Steps = append(played.Steps, api.ScenarioStep{Step: new(later - tick)})
		}
	}
	for _, entry := range journal.Entries {
		runTo(entry.From)
		played.Steps, tick = append(played.Steps, withoutDefaults(entry.Step)), entry.To
	}
	runTo(journal.Tick)
	for _, condition := range journal.Expect {
		played.Steps = append(played.Steps, withoutDefaults(api.ScenarioStep{Expect: &condition}))
	}
	return played
}

func withoutDefaults(step api.ScenarioStep) api.ScenarioStep {
	if step.MaxFrames != nil && *step.MaxFrames == DefaultMaxFrames {
		step.MaxFrames = nil
	}
	for _, condition := range []*api.GameCondition{step.Expect, step.WaitUntil} {
		if condition != nil && condition.Op == "==" {
			condition.Op = ""
		}
	}
	return step
}

// stepDepth is the depth of a step's values: below the document, the scenario, its steps and the step.
const stepDepth = 4

// Format writes a scenario with one line for each key of a step.
func Format(scenario api.Scenario) ([]byte, error) {
	var document yaml.Node
	if err := yaml.Unmarshal(spec.Encode(scenario), &document); err != nil {
		return nil, err
	}
	restyle(&document, 0)
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := encoder.Encode(&document)
	return text.Bytes(), err
}

// restyle drops JSON's quotes and brackets where YAML reads better without them.
func restyle(node *yaml.Node, depth int) {
	keepsQuotes := node.Kind == yaml.ScalarNode && slices.ContainsFunc([]rune(node.Value), func(r rune) bool { return r < ' ' || r == ':' })
	if !keepsQuotes && (node.Kind == yaml.ScalarNode || depth < stepDepth) {
		node.Style = 0
	}
	for _, below := range node.Content {
		restyle(below, depth+1)
	}
}
