package wire

import (
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/codec/wire2"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// Number says which wire a connection speaks.
type Number uint16

// The wires.
const (
	First  Number = 1
	Second Number = 2

	Newest = Second
)

// ClassCoder writes and reads the states and the call arguments of one class.
type ClassCoder interface {
	Write(w *bitio.Writer, ctx *wire1.Context, now *state.Held, from wire1.Baselines)
	Read(r *bitio.Reader, ctx *wire1.Context, now *state.Held, from wire1.Baselines)
	WriteCall(w *bitio.Writer, ctx *wire1.Context, call *model.Call, args []value.Value)
	ReadCall(r *bitio.Reader, ctx *wire1.Context, call *model.Call) []value.Value
}

// Protocol is one wire, with its coders for one layout. Each connection has one. It never changes, so connections
// and goroutines may share it.
type Protocol struct {
	Number Number
	Layout *state.Layout
	// Depth is the most baselines that an update uses, and DepthBits the width of their count.
	Depth     uint8
	DepthBits uint
	// ChainsAll reports that every class has `baseline: sent`. The whole steady part is then chained, the naming of
	// its slots too: its Roster is as of the packet before, and not as of the base.
	ChainsAll bool

	// Coders is nil on the first wire.
	Coders *wire2.Schema

	classes []ClassCoder
}

// FirstProtocol returns the protocol of the first wire.
func FirstProtocol(l *state.Layout) *Protocol {
	p := &Protocol{Number: First, Layout: l, Depth: 2, DepthBits: 2}
	for _, class := range wire1.Compile(l, wire1.Variant{}).Classes {
		p.classes = append(p.classes, class)
	}
	return p
}

// SecondProtocol returns the protocol of the second wire, for a server whose schema has that version.
func SecondProtocol(l *state.Layout, version model.Version) (*Protocol, error) {
	coders, err := wire2.Compile(l, wire2.OptionsFor(version))
	if err != nil {
		return nil, err
	}
	p := &Protocol{Number: Second, Layout: l, Depth: wire1.MaxDepth, DepthBits: 3, ChainsAll: true, Coders: coders}
	for _, class := range coders.Classes {
		p.ChainsAll = p.ChainsAll && class.Layout.Model.Baseline == model.BaselineSent
		p.classes = append(p.classes, class)
	}
	return p, nil
}

// Class returns the coder of one of the layout's classes.
func (p *Protocol) Class(c *state.Class) ClassCoder { return p.classes[c.Model.Index] }

// OlderReach is how many ticks older than the baseline the states before the prior may be.
const OlderReach = 16
