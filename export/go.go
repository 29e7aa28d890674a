package export

import (
	"github.com/repwright/repwright/export/internal/gocode"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/schema"
)

// GoOptions says how to write Go code.
type GoOptions struct {
	// Package is the name of the package that the file belongs to. It is required.
	Package string

	// Custom gives the Go type of each custom serializer that the game registers, by the serializer's name:
	// "Curve" for a type in the same package, or "example.com/geo.Curve". A custom type with no entry gets the
	// Go type of its `like`.
	Custom map[string]string
}

// Go returns one gofmt-clean source file for package engine's typed API: a type for each enum, struct and
// class, a pair of functions to make and to handle each call, and the schema itself.
func Go(s *schema.Schema, o GoOptions) ([]byte, error) {
	return gocode.Write(model.Of(s), gocode.Options{
		Package: o.Package, Custom: o.Custom, Schema: string(YAML(s)), Fingerprint: s.Fingerprint(),
	})
}
