// Package export writes a schema for others to use: as YAML for servers to load, as typed source code, and as
// the difference from another schema.
package export

import (
	"github.com/repwright/repwright/internal/design/canon"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/schema"
)

// YAML returns the schema as one self-contained file: defaults are spelled out, scenarios are gone, and the
// fingerprint is written at the top. It loads back to the same fingerprint, and exports to the same bytes.
func YAML(s *schema.Schema) []byte { return canon.YAML(model.Of(s)) }
