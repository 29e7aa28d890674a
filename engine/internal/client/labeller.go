package client

import (
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// labeller names the bits of a packet as it is read, for those who have only a recording. Readers keep no
// spans; it gets those of a value by writing the value again, which gives the same bits.
type labeller struct {
	on    bool
	at    unit.Bits // everything before this has a span
	spans []trace.Span
	again bitio.Writer

	unknowns map[*trace.Label]*trace.Label // by the server's label
}

func (l *labeller) reset(hooks *trace.Hooks) {
	l.at, l.spans = 0, l.spans[:0]
	l.on = hooks != nil && hooks.Received != nil
	if l.on {
		l.again.Detail = max(hooks.Detail, trace.Totals)
	}
}

func (l *labeller) upTo(end unit.Bits, label *trace.Label, object unit.ObjectID) {
	if l.on && end > l.at {
		l.spans = append(l.spans, trace.Span{Start: l.at, Bits: end - l.at, Label: label, Object: object})
		l.at = end
	}
}

// mark names what has been read since the last span.
func (l *labeller) mark(r *bitio.Reader, label *trace.Label, object unit.ObjectID) {
	l.upTo(r.Pos(), label, object)
}

// rest names what is unread.
func (l *labeller) rest(r *bitio.Reader, label *trace.Label) { l.upTo(r.Pos()+r.Left(), label, 0) }

func (l *labeller) state(r *bitio.Reader, coder wire.ClassCoder, ctx *wire1.Context, in incoming, from wire1.Baselines) {
	if l.on && r.Err() == nil {
		l.again.Reset()
		l.again.Object = in.replica.ID
		coder.Write(&l.again, ctx, &in.snapshot.Held, from)
		l.adopt(r, trace.Masks)
	}
}

// call names the last of calls.
func (l *labeller) call(r *bitio.Reader, p *wire.Protocol, ctx *state.Context, calls []wire.Call) {
	if l.on && r.Err() == nil {
		c := calls[len(calls)-1]
		l.again.Reset()
		l.again.Object = c.Object
		p.Class(c.Class).WriteCall(&l.again, wire1.ContextOf(ctx), c.Call, c.Args)
		l.adopt(r, trace.Addressing)
	}
}

// adopt takes the spans of what was written again as the last that was read, and names anything before them.
func (l *labeller) adopt(r *bitio.Reader, before *trace.Label) {
	start := r.Pos() - l.again.Len()
	if start >= l.at {
		l.upTo(start, before, l.again.Object)
		for _, span := range l.again.Spans() {
			span.Start += start
			l.spans = append(l.spans, span)
		}
		l.at = r.Pos()
	}
	l.mark(r, before, l.again.Object)
}
