package pipeline

import (
	"bytes"
	"encoding/json"
	"strings"

	"gdpilot/tools/spec"
)

// Outcome is a finished call.
type Outcome struct {
	// JSON is the result object, or a spec.Error if the call failed.
	JSON    spec.JSON
	Failed  bool
	Picture *spec.Picture
}

// outcome adds what rides along with every result.
func (c *call) outcome(outcome Outcome) Outcome {
	var extra spec.Object
	if editor, err := c.linkedEditor(); err == nil && editor.Readiness() != "" {
		extra = append(extra, spec.Member{Key: "readiness", Value: spec.Encode(editor.Readiness())})
	}
	if dir, err := c.project(); err == nil {
		if unseen := c.engineErrors.takeUnseen(c.client.ID, dir); unseen != nil {
			extra = append(extra, spec.Member{Key: "engine_errors", Value: spec.Encode(unseen)})
		}
	}
	outcome.JSON = spec.Extend(outcome.JSON, extra...)
	return outcome
}

func splitPicture(result spec.JSON) Outcome {
	if !bytes.Contains(result, []byte(`"`+spec.PictureKey+`":`)) {
		return Outcome{JSON: result}
	}
	members, _ := spec.ParseObject(result)
	var picture *spec.Picture
	if json.Unmarshal(members.Get(spec.PictureKey), &picture) != nil {
		return Outcome{JSON: result}
	}
	return Outcome{JSON: members.Without(spec.PictureKey).JSON(), Picture: picture}
}

// pageBytes keeps a reply, with the fields around its page, under 40 KB.
const pageBytes = 38_000

// page cuts a result's list, map or text (by lines). Without a limit it keeps what fits in pageBytes.
func page(result spec.JSON, field string, offset, limit int) (spec.JSON, error) {
	if offset == 0 && limit == 0 && len(result) <= pageBytes {
		return result, nil
	}
	members, err := spec.ParseObject(result)
	if err != nil || members.Get(field) == nil {
		return result, err
	}
	whole := members.Get(field)
	entries, separator, err := entriesOf(whole)
	if err != nil {
		return nil, err
	}
	start := min(offset, len(entries))
	end := start + min(limit, len(entries)-start)
	for room := pageBytes; limit == 0 && end < len(entries); end++ {
		if room -= len(entries[end]) + len(separator); room < 0 && end > start {
			break
		}
	}
	cut := string(whole[:1]) + strings.Join(entries[start:end], separator) + string(whole[len(whole)-1:])
	members = append(members.Without(field), spec.Member{Key: field, Value: spec.JSON(cut)})
	if end < len(entries) {
		members = append(members, spec.Member{Key: "truncated", Value: spec.Encode(true)}, spec.Member{Key: "next_offset", Value: spec.Encode(end)})
	}
	return members.JSON(), nil
}

// entriesOf splits a JSON value into pieces that can be joined again between its first and last byte.
func entriesOf(value spec.JSON) (entries []string, separator string, err error) {
	inside := func(text spec.JSON) string { return string(text[1 : len(text)-1]) }
	switch value[0] {
	case '"':
		var text string
		err = json.Unmarshal(value, &text)
		for line := range strings.Lines(text) {
			entries = append(entries, inside(spec.Encode(line)))
		}
		return entries, "", err
	case '{':
		members, err := spec.ParseObject(value)
		for _, member := range members {
			entries = append(entries, inside(spec.Object{member}.JSON()))
		}
		return entries, ",", err
	}
	var items []spec.JSON
	err = json.Unmarshal(value, &items)
	for _, item := range items {
		entries = append(entries, string(item))
	}
	return entries, ",", err
}
