// Package clientcode holds what the generators of clients share. Each client is a runtime that works from the schema's
// description, and typed declarations over it.
package clientcode

import (
	"encoding/base64"
	"slices"
	"strconv"
	"unicode"

	"github.com/repwright/repwright/internal/design/describe"
	"github.com/repwright/repwright/internal/design/model"
)

// Description returns the description that a client embeds, as lines of base64.
func Description(d *model.Design) (lines []string, err error) {
	const lineLength = 108
	description, err := describe.Write(d, describe.Options{Own: true})
	for line := range slices.Chunk([]byte(base64.StdEncoding.EncodeToString(description)), lineLength) {
		lines = append(lines, string(line))
	}
	return lines, err
}

// Received returns a class's fields less those that stay on the server.
func Received(fields []*model.Field) []*model.Field {
	return slices.DeleteFunc(slices.Clone(fields), func(f *model.Field) bool { return f.Local })
}

// Types returns every type that reaches a client.
func Types(d *model.Design) (types []*model.Type) {
	seen := map[*model.Type]bool{}
	var visit func(*model.Type)
	visit = func(t *model.Type) {
		if seen[t] {
			return
		}
		seen[t] = true
		types = append(types, t)
		for _, inner := range t.Inner() {
			visit(inner)
		}
	}
	for _, c := range d.Classes {
		for _, f := range Received(c.OwnFields()) {
			visit(f.Type)
		}
		for _, call := range c.OwnCalls() {
			visit(model.StructType(call.Args))
		}
	}
	return types
}

// Customs returns the serializers of the custom types that reach a client.
func Customs(d *model.Design) (customs []*model.Serializer) {
	for _, t := range Types(d) {
		if t.Serializer != nil {
			customs = append(customs, t.Serializer)
		}
	}
	return customs
}

// Claim returns an identifier that is not taken, and takes it. The wanted one may be empty, or start with a digit.
func Claim(taken map[string]bool, wanted string) string {
	if wanted == "" || unicode.IsDigit([]rune(wanted)[0]) {
		wanted = "_" + wanted
	}
	name := wanted
	for n := 2; taken[name]; n++ {
		name = wanted + "_" + strconv.Itoa(n)
	}
	taken[name] = true
	return name
}
