package deps

import (
	"path"
	"regexp"
	"strings"

	"gdpilot/tools/code"
	"gdpilot/tools/resfile"
)

// TrackName is a property or method that an animation track names.
type TrackName struct {
	code.Token
	// File holds the animation, and Script is that of the node that the track drives.
	File, Script string
}

var (
	resourceID   = regexp.MustCompile(`(Sub|Ext)Resource\(\s*"?([^")]+?)"?\s*\)`)
	nodePathText = regexp.MustCompile(`^NodePath\("([^":]*):?([^":]*)`)
	methodKey    = regexp.MustCompile(`"method":\s*&?"([^"]+)"`)
)

// TrackNames lists what the animations of a scene's own players name, in the scene and in library files.
func (s *Scenes) TrackNames(file string) (names []TrackName) {
	for node, section := range s.load(file).nodes {
		root := ".."
		if match := nodePathText.FindStringSubmatch(section.Property("root_node").Text); match != nil {
			root = match[1]
		}
		for _, pair := range section.Properties {
			if pair.Key.Text != "libraries" && !strings.HasPrefix(pair.Key.Text, "libraries/") {
				continue
			}
			for _, library := range s.resourcesIn(file, pair.Value.Text) {
				for _, clip := range s.resourcesIn(library.file, library.Property("_data").Text) {
					names = append(names, s.namesIn(clip, file, s.follow(file, node, root))...)
				}
			}
		}
	}
	return names
}

type resource struct {
	resfile.Section
	file string
}

// resourcesIn finds the resources that a value refers to.
func (s *Scenes) resourcesIn(file, value string) (found []resource) {
	for _, match := range resourceID.FindAllStringSubmatch(value, -1) {
		if match[1] == "Sub" {
			found = append(found, resource{s.load(file).resources[match[2]], file})
		} else if other := s.load(file).external[match[2]]; path.Ext(other) == ".tres" {
			found = append(found, resource{s.load(other).resources[""], other})
		}
	}
	return found
}

func (s *Scenes) namesIn(clip resource, file, root string) (names []TrackName) {
	for _, pair := range clip.Properties {
		track, isPath := strings.CutSuffix(pair.Key.Text, "/path")
		at := nodePathText.FindStringSubmatchIndex(pair.Value.Text)
		if !isPath || at == nil {
			continue
		}
		script := s.ScriptAt(file, s.follow(file, root, pair.Value.Text[at[2]:at[3]]))
		add := func(value code.Token, start, end int) {
			line := value.Line + strings.Count(value.Text[:start], "\n")
			names = append(names, TrackName{code.Token{Text: value.Text[start:end], Offset: value.Offset + start, Line: line}, clip.file, script})
		}
		switch clip.Property(track + "/type").Text {
		case "value", "bezier":
			add(pair.Value, at[4], at[5])
		case "method":
			keys := clip.Property(track + "/keys")
			for _, match := range methodKey.FindAllStringSubmatchIndex(keys.Text, -1) {
				add(keys, match[2], match[3])
			}
		}
	}
	return names
}

// follow returns the path from a scene's root of the node that a NodePath leads to.
func (s *Scenes) follow(file, from, nodePath string) string {
	if first, rest, _ := strings.Cut(nodePath, "/"); strings.HasPrefix(first, "%") {
		for node, section := range s.load(file).nodes {
			if path.Base(node) == first[1:] && section.Property("unique_name_in_owner").Text == "true" {
				return path.Join(node, rest)
			}
		}
	}
	return path.Join(from, nodePath)
}
