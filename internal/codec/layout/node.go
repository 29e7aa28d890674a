package layout

import (
	"fmt"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// coder is the pipeline for one kind of type. Every State that it gets is exactly its own run.
type coder interface {
	// quantize updates s in place, and reports whether it changed.
	quantize(ctx *Context, v value.Value, s State) bool
	dequantize(ctx *Context, s State) value.Value
	write(w *bitio.Writer, ctx *Context, s State)
	read(r *bitio.Reader, ctx *Context, s State)
	// writeChange must also cope with a value that equals its baseline.
	writeChange(w *bitio.Writer, ctx *Context, s State, h history)
	readChange(r *bitio.Reader, ctx *Context, s State, h history)
}

// node is a compiled type.
type node struct {
	coder
	words, blobs int
	initial      State // the type's default
	cost         Cost
}

func (n *node) newState() State { return State{make([]int64, n.words), make([]*Blob, n.blobs)} }

// at returns the i-th of a row of this node's states.
func (n *node) at(row State, i int) State {
	return State{row.Words[i*n.words : (i+1)*n.words], row.Blobs[i*n.blobs : (i+1)*n.blobs]}
}

// part is a node inside another, or inside a class: it has a place in its parent's State and a span of its own.
type part struct {
	*node
	word, blob int
	label      *trace.Label
}

func (p *part) of(parent State) State {
	return State{parent.Words[p.word : p.word+p.words], parent.Blobs[p.blob : p.blob+p.blobs]}
}

func (p *part) historyOf(parent history) history {
	h := history{base: p.of(parent.base), pace: parent.pace}
	if h.pace.known() {
		h.prior = p.of(parent.prior)
	}
	return h
}

func (p *part) same(a, b State) bool { return p.of(a).equal(p.of(b)) }

// writeSpan writes s, which is the part's own run, as a span.
func (p *part) writeSpan(w *bitio.Writer, ctx *Context, s State) {
	w.Begin(p.label)
	p.write(w, ctx, s)
	p.endSpan(w, ctx, s)
}

func (p *part) writeChangeSpan(w *bitio.Writer, ctx *Context, s State, h history) {
	w.Begin(p.label)
	p.writeChange(w, ctx, s, h)
	p.endSpan(w, ctx, s)
}

func (p *part) endSpan(w *bitio.Writer, ctx *Context, s State) {
	if w.Detail == trace.Values {
		w.Describe(p.dequantize(ctx, s))
	}
	w.End()
}

// The labels of a value's own framing.
var (
	lengthLabel  = &trace.Label{Name: "length"}
	contentLabel = &trace.Label{Name: "content"}
	tagLabel     = &trace.Label{Name: "tag"}
	changedLabel = &trace.Label{Name: "changed"}
	editsLabel   = &trace.Label{Name: "edits"}
	largestLabel = &trace.Label{Name: "largest"}
)

// writeLabelled writes n bits as a span.
func writeLabelled(w *bitio.Writer, label *trace.Label, v uint64, n uint) {
	w.Begin(label)
	w.Bits(v, n)
	w.End()
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// refuse stops a reader at a value that no writer makes.
func (s *site) refuse(r *bitio.Reader, what string) {
	if r.Err() == nil {
		r.Fail(fmt.Errorf("%s: %s", s.name, what))
	}
}
