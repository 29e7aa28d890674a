package trace

import (
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// Estimate is how far off a client is in a field with `accuracy`, as the server knows it. Error and Bound are in the
// field's unit. Until the server hears of a loss, the client may be further off.
type Estimate struct {
	Field        *model.Field
	Truth        value.Value // the game's value, before quantizing
	Error, Bound float64
	Exact        bool // the client gets the field exactly, whatever the bound
}
