package wire

import (
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
)

// Protocol is one version of the wire, with its coders for one layout. Each connection has one. It never
// changes, so connections and goroutines may share it.
type Protocol struct {
	Layout *state.Layout
	Values *wire1.Schema
}

// NewProtocol returns the protocol of the first wire.
func NewProtocol(l *state.Layout) *Protocol { return &Protocol{Layout: l, Values: wire1.Compile(l)} }

// Class returns the coder of one of the layout's classes.
func (p *Protocol) Class(c *state.Class) *wire1.Class { return p.Values.Classes[c.Model.Index] }
