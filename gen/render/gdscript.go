package render

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"text/template"

	"gdpilot/gen/model"
)

var gdscriptFunctions = template.FuncMap{
	"gdValue":     gdValue,
	"gdSignature": GDScriptSignature,
	"gdType":      gdType,
	"gdDefault":   gdDefault,
	"gdArgument":  gdArgument,
	"gdDefaults":  gdResultDefaults,
	"nodeInputs": func(tool *model.Tool) []*model.Field {
		return slices.DeleteFunc(tool.HandlerInputs(), func(f *model.Field) bool { return f.Shape.Kind != model.Node })
	},
}

// gdValue relies on JSON's strings, numbers, arrays and objects all being GDScript literals.
func gdValue(value any) (string, error) {
	if list, isList := value.([]string); isList && list == nil {
		return "[]", nil
	}
	text, err := json.Marshal(value)
	return string(text), err
}

// GDScriptSignature is the line that declares a tool's handler, without "func" and the colon.
func GDScriptSignature(tool *model.Tool) string {
	var parameters []string
	for _, field := range tool.HandlerInputs() {
		parameters = append(parameters, field.HandlerName()+": "+gdType(field))
	}
	return tool.Name + "(" + strings.Join(parameters, ", ") + ") -> Dictionary"
}

func gdType(field *model.Field) string {
	switch shape := field.Shape; shape.Kind {
	case model.Node:
		return cmp.Or(field.Class, "Node")
	case model.String, model.Path:
		return "String"
	case model.Integer:
		return "int"
	case model.Number:
		return "float"
	case model.Boolean:
		return "bool"
	case model.Variant:
		return "Variant"
	case model.List:
		switch element := shape.Elem.Kind; {
		case element.IsText():
			return "PackedStringArray"
		case element == model.Declared || element == model.Free || element == model.Map:
			return "Array[Dictionary]"
		}
		return "Array"
	}
	return "Dictionary"
}

var gdZeroValues = map[model.Kind]string{
	model.String: `""`, model.Path: `""`, model.Node: `""`, model.Integer: "0", model.Number: "0.0", model.Boolean: "false",
	model.Variant: "null", model.List: "[]", model.Map: "{}", model.Free: "{}", model.Declared: "{}",
}

func gdDefault(field *model.Field) string {
	return cmp.Or(string(field.Default), gdZeroValues[field.Shape.Kind])
}

// gdArgument is the expression that passes one argument to a handler.
func gdArgument(field *model.Field) string {
	if field.Shape.Kind == model.Node {
		return "_" + field.Name
	}
	value := fmt.Sprintf("_args[%q]", field.Name)
	if !field.Required() {
		value = fmt.Sprintf("_args.get(%q, %s)", field.Name, gdDefault(field))
	}
	switch typeName := gdType(field); typeName {
	case "int", "float", "PackedStringArray":
		return typeName + "(" + value + ")"
	case "Array[Dictionary]":
		return "Array(" + value + `, TYPE_DICTIONARY, &"", null)`
	}
	return value
}

// gdResultDefaults is a dictionary of the result fields that a handler may leave out, or empty.
func gdResultDefaults(tool *model.Tool) string {
	var pairs []string
	for _, field := range tool.Outputs {
		if field.Default != nil {
			pairs = append(pairs, fmt.Sprintf("%q: %s", field.Name, field.Default))
		}
	}
	if pairs == nil {
		return ""
	}
	return "{" + strings.Join(pairs, ", ") + "}"
}
