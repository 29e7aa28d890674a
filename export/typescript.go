package export

import (
	"github.com/repwright/repwright/export/internal/typescript"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/schema"
)

// TypeScript returns a whole client as one module with no imports: a type for each enum, struct and class, and
// the code that connects to a server of this schema. Conditions, relevance and server-only fields stay out.
func TypeScript(s *schema.Schema) ([]byte, error) { return typescript.Write(model.Of(s)) }
