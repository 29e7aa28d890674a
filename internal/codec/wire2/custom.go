package wire2

import (
	"math"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// lengthFirst codes a custom value after its length in bits.
type lengthFirst struct {
	inner   wire1.Coder
	site    *state.Site
	initial state.State // the type's default
}

var lengthLabel = &trace.Label{Name: "length"}

// lengthOrder is the Golomb order of a custom value's length.
const lengthOrder = 5

// Skipped stands for a serializer that a client lacks. Its values all read as their type's default. It works only
// with Options.Lengths.
func Skipped(t *model.Type) state.CustomSteps {
	return &wire1.Serializer{
		WriteValue: func(*bitio.Writer, *wire1.Context, value.Value) bool { return true },
		Write:      func(*bitio.Writer, *wire1.Context, any) {},
		Read: func(r *bitio.Reader, _ *wire1.Context) any {
			r.Skip(r.Left())
			return nil
		},
		Dequantize: func(any) value.Value { return t.Default },
	}
}

func withLength(p *wire1.Part, form *state.Custom) {
	p.Coder = lengthFirst{p.Coder, form.Site, p.Default}
	for _, b := range []*wire1.Bounds{&p.Cost.Full, &p.Cost.Change} {
		b.Min += bitio.GolombLen(uint64(b.Min), lengthOrder)
		b.Max = min(b.Max+bitio.GolombLen(uint64(b.Max), lengthOrder), wire1.Unbounded)
	}
}

// write runs a step twice: once to learn its length, and once for its spans.
func (l lengthFirst) write(w *bitio.Writer, ctx *wire1.Context, step func(*bitio.Writer)) {
	trial := ctx.PushWriter()
	step(trial)
	w.Begin(lengthLabel)
	w.Golomb(uint64(trial.Len()), lengthOrder)
	w.End()
	if w.Detail < trace.Members {
		w.Copy(trial, 0, trial.Len())
	} else {
		step(w)
	}
	ctx.PopWriter(trial)
}

func (l lengthFirst) read(r *bitio.Reader, step func()) {
	end := r.Limit(unit.Bits(min(r.Golomb(lengthOrder), math.MaxInt32)))
	step()
	if r.Left() > 0 {
		wire1.Refuse(r, l.site, "a custom value is shorter than its length")
	}
	r.Unlimit(end)
}

func (l lengthFirst) Write(w *bitio.Writer, ctx *wire1.Context, s state.State) {
	l.write(w, ctx, func(w *bitio.Writer) { l.inner.Write(w, ctx, s) })
}

// Read takes a length of 0 for the default, unless the serializer can read a value from no bits. That is what a client
// without the serializer writes in its calls.
func (l lengthFirst) Read(r *bitio.Reader, ctx *wire1.Context, s state.State) {
	l.read(r, func() {
		if r.Left() > 0 {
			l.inner.Read(r, ctx, s)
			return
		}
		var empty bitio.Reader
		l.inner.Read(&empty, ctx, s)
		if empty.Err() != nil {
			s.Set(l.initial)
		}
	})
}

func (l lengthFirst) WriteChange(w *bitio.Writer, ctx *wire1.Context, s state.State, h wire1.History) {
	l.write(w, ctx, func(w *bitio.Writer) { l.inner.WriteChange(w, ctx, s, h) })
}

func (l lengthFirst) ReadChange(r *bitio.Reader, ctx *wire1.Context, s state.State, h wire1.History) {
	l.read(r, func() { l.inner.ReadChange(r, ctx, s, h) })
}
