package export

import (
	"github.com/repwright/repwright/export/internal/csharp"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/schema"
)

// CSharpOptions says how to write C#. The zero value is ready to use.
type CSharpOptions struct {
	// Namespace holds the schema's types, as "Game.Net". The default is made from the design's name, or else is "Game".
	// The runtime is always in the namespace Repwright.
	Namespace string
	// OmitRuntime leaves the runtime out, for a second schema in an assembly that has it already.
	OmitRuntime bool
}

// CSharp returns a whole client as one file of C# 9 that needs no package: a type for each enum, struct and class, and
// the code that connects to a server of this schema. Conditions, relevance and server-only fields stay out.
func CSharp(s *schema.Schema, o CSharpOptions) ([]byte, error) {
	return csharp.Write(model.Of(s), csharp.Options(o))
}
