package resfile

import (
	"strings"
	"testing"
)

const scene = `[gd_scene format=3]
; [node name="Comment"]
[node name="A ] \"b\"" groups=["x y", "z"] instance=ExtResource("1")]
text = "first
[node name=\"Text\"]"
"odd key" = {
"a": [1, 2]
} ; why
speed = 3
`

func TestParseKeepsValuesWholeAndKnowsTheirLines(t *testing.T) {
	for _, text := range []string{scene, "\uFEFF" + strings.ReplaceAll(scene, "\n", "\r\n")} {
		sections := Parse(text)
		if len(sections) != 3 || len(sections[2].Properties) != 3 {
			t.Fatalf("got %+v", sections)
		}
		node := sections[2]
		if node.Attribute("name").Text != `A ] \"b\"` || node.Attribute("instance").Text != `ExtResource("1")` {
			t.Errorf("the heading is %+v", node.Attributes)
		}
		if speed := node.Property("speed"); speed.Text != "3" || speed.Line != 9 || !strings.HasSuffix(node.Property("odd key").Text, "}") {
			t.Errorf("the properties are %+v", node.Properties)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(scene)
	f.Add("[a =\n=\"\\")
	f.Fuzz(func(t *testing.T, text string) {
		for _, section := range Parse(text) {
			for _, pair := range append(section.Attributes, section.Properties...) {
				if !strings.HasPrefix(text[pair.Value.Offset:], pair.Value.Text) {
					t.Fatalf("%+v is not at its offset", pair)
				}
			}
		}
	})
}
