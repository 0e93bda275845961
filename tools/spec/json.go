package spec

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
)

// JSON is a value kept as text, so that large integers and the order of keys survive.
type JSON = json.RawMessage

// Object is a JSON object that keeps its order.
type Object []Member

// Member is one pair of an object.
type Member struct {
	Key   string
	Value JSON
}

// ParseObject splits an object into its members.
func ParseObject(text JSON) (Object, error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	if token, err := decoder.Token(); err != nil || token != json.Delim('{') {
		return nil, errors.New("not a JSON object")
	}
	var object Object
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return nil, err
		}
		member := Member{Key: key.(string)}
		if err := decoder.Decode(&member.Value); err != nil {
			return nil, err
		}
		object = append(object, member)
	}
	return object, nil
}

// Get returns a member's value, or nil.
func (o Object) Get(key string) JSON {
	for _, member := range o {
		if member.Key == key {
			return member.Value
		}
	}
	return nil
}

// Without returns the object less one member.
func (o Object) Without(key string) Object {
	return slices.DeleteFunc(slices.Clone(o), func(member Member) bool { return member.Key == key })
}

// JSON joins the members again.
func (o Object) JSON() JSON { return Extend(JSON("{}"), o...) }

// Extend adds members to a compact object without parsing it.
func Extend(object JSON, members ...Member) JSON {
	out := slices.Clone(object[:len(object)-1])
	for _, member := range members {
		if len(out) > 1 {
			out = append(out, ',')
		}
		out = append(append(append(out, Encode(member.Key)...), ':'), member.Value...)
	}
	return append(out, '}')
}

// Encode writes a value that is known to have a JSON form.
func Encode(value any) JSON {
	text, err := encode(value)
	if err != nil {
		panic(err)
	}
	return text
}

// encode leaves <, > and & as they are, since models read this text.
func encode(value any) (JSON, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), err
}
