// Package editorschema turns the table of keys into a JSON Schema, which gives YAML editors completion and help.
package editorschema

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/expression"
	"github.com/repwright/repwright/internal/design/keys"
)

// object is a JSON Schema, or a part of one.
type object = map[string]any

// ignoredKeys lets any map have keys that start with x-.
var ignoredKeys = object{"^x-": true}

var (
	scalar = object{"type": []string{"string", "number", "boolean"}}
	null   = object{"type": "null"}
)

// JSON returns the text of design.schema.json.
func JSON() ([]byte, error) {
	definitions := object{}
	for _, m := range keys.Maps {
		if m != keys.Design {
			definitions[m.Name] = ofMap(m)
		}
	}
	root := ofMap(keys.Design)
	root["$schema"] = "https://json-schema.org/draft/2020-12/schema"
	root["$comment"] = "Generated from internal/design/keys by `go generate ./schema`. Do not edit."
	root["title"] = "Repwright design"
	root["$defs"] = definitions
	var text bytes.Buffer
	err := write(&text, root, "")
	text.WriteByte('\n')
	return text.Bytes(), err
}

// write writes JSON with one line for each key of the table, so that a change to a key is a change to one line.
func write(text *bytes.Buffer, data any, indent string) error {
	entries, isObject := data.(object)
	if !isObject || entries["description"] != nil || len(entries) == 1 {
		line, err := json.Marshal(data)
		text.Write(line)
		return err
	}
	separator := "{"
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		fmt.Fprintf(text, "%s\n%s  %q: ", separator, indent, name)
		if err := write(text, entries[name], indent+"  "); err != nil {
			return err
		}
		separator = ","
	}
	text.WriteString("\n" + indent + "}")
	return nil
}

func ofMap(m *keys.Map) object {
	properties := object{}
	var required []string
	for _, name := range m.Names() {
		key := m.Key(name, "")
		isRequired := key.Required && key.For == nil
		if isRequired {
			required = append(required, name)
		}
		properties[name] = ofKey(m, name, isRequired)
	}
	full := object{"type": "object", "properties": properties, "patternProperties": ignoredKeys, "additionalProperties": false}
	if required == nil {
		full["type"] = []string{"object", "null"}
	} else {
		full["required"] = required
	}
	if m.Short == "" {
		return full
	}
	return object{"if": object{"type": "object"}, "then": full, "else": ofShape(m.Key(m.Short, "").Holds)}
}

// ofKey allows what any variant of the map allows for a key. An optional key may be null, which clears it.
func ofKey(m *keys.Map, name string, required bool) object {
	var allowed []object
	var help []string
	for _, key := range m.Keys {
		if key.Name == name {
			allowed = append(allowed, ofShape(key.Holds))
			help = append(help, describe(key))
		}
	}
	if !required {
		allowed = append(allowed, null)
	}
	return object{"description": strings.Join(help, "\n"), "anyOf": allowed}
}

func describe(key keys.Key) string {
	text := key.Help
	if key.For != nil {
		text = "For " + strings.Join(key.For, ", ") + ". " + text
	}
	if key.Hint() != "" && !key.Required {
		text += " Default: " + key.Hint() + "."
	}
	return text
}

func ofShape(s keys.Shape) object {
	switch s.Form {
	case keys.AnyForm:
		return object{}
	case keys.TextForm, keys.ExpressionForm:
		return scalar
	case keys.NameForm:
		return object{"type": "string"}
	case keys.BoolForm:
		return object{"type": "boolean"}
	case keys.WholeForm:
		return ofNumber("integer", s)
	case keys.NumberForm:
		return ofNumber("number", s)
	case keys.TimeForm:
		return anyOf(object{"type": "string", "pattern": "^( *[0-9.]+ *(ns|us|µs|ms|s|m|min|h))+$"}, object{"const": 0})
	case keys.ShareForm:
		return anyOf(object{"type": "string", "pattern": "^[0-9.]+ ?%$"}, ofShape(keys.Between(0, 1)))
	case keys.BitRateForm:
		return object{"type": []string{"string", "number"}}
	case keys.ChoiceForm:
		return object{"enum": s.Choices}
	case keys.ConditionForm:
		return anyOf(object{"enum": expression.Presets}, scalar)
	case keys.TupleForm:
		return object{"type": "array", "items": object{"type": "number"}, "minItems": slices.Min(s.Lengths), "maxItems": slices.Max(s.Lengths)}
	case keys.ListForm:
		return object{"type": "array", "items": ofShape(s.Parts[0])}
	case keys.EntriesForm:
		return object{"type": "object", "patternProperties": ignoredKeys, "additionalProperties": ofShape(s.Parts[0])}
	case keys.MapForm:
		return object{"$ref": "#/$defs/" + s.MapName}
	case keys.EitherForm:
	}
	parts := make([]object, len(s.Parts))
	for i, part := range s.Parts {
		parts[i] = ofShape(part)
	}
	return anyOf(parts...)
}

func anyOf(parts ...object) object { return object{"anyOf": parts} }

func ofNumber(kind string, s keys.Shape) object {
	number := object{"type": kind}
	if s.Choices != nil {
		choices := make([]json.Number, len(s.Choices))
		for i, choice := range s.Choices {
			choices[i] = json.Number(choice)
		}
		number["enum"] = choices
		return number
	}
	if s.AboveMin {
		number["exclusiveMinimum"] = s.Min
	} else if !math.IsInf(s.Min, 0) {
		number["minimum"] = s.Min
	}
	if !math.IsInf(s.Max, 0) {
		number["maximum"] = s.Max
	}
	return number
}
