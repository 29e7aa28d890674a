package wire1

import (
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// record codes a struct, or a call's arguments.
type record struct {
	*state.Record
	sent []*member
	mask Mask
}

// member is a sent member.
type member struct {
	Part
	layout  *state.Member
	ifLabel *trace.Label // nil unless it has an `if` that takes a bit
}

func (m *member) in(s state.State) bool { return m.layout.In(s) }

func (s *Schema) record(form *state.Record) (Coder, Cost) {
	rec := &record{Record: form, mask: plainMask{}}
	var cost Cost
	for _, layout := range form.Sent {
		m := &member{Part: s.part(layout.Part), layout: layout}
		rec.sent = append(rec.sent, m)
		own := m.Cost.named(layout.Field.Name, layout.Field)
		if layout.Present >= 0 {
			own.Full = own.Full.optional()
			own.Change = own.Change.or(own.Full)
		}
		if layout.Present >= 0 && !layout.FreeIf {
			m.ifLabel = &trace.Label{Name: "if " + layout.Field.Name}
			cost.add(framing(m.ifLabel.Name, exactly(1)))
		}
		own.Change = own.Change.optional()
		cost.add(own)
	}
	maskBits := maskBounds(len(rec.sent))
	if s.variant.Mask != nil {
		rec.mask, maskBits = s.variant.Mask(form)
	}
	cost.Change = cost.Change.plus(maskBits)
	return rec, cost
}

// writePresence writes a member's `if` bit, if it has one, and reports whether the member is present.
func (m *member) writePresence(w *bitio.Writer, s state.State) bool {
	if m.ifLabel != nil {
		writeLabelled(w, m.ifLabel, bit(m.in(s)), 1)
	}
	return m.in(s)
}

// readPresence is writePresence for a reader. values holds the earlier members that framing depends on.
func (m *member) readPresence(r *bitio.Reader, ctx *Context, s state.State, values []value.Value) bool {
	if m.layout.Present < 0 {
		return true
	}
	var present bool
	if m.ifLabel != nil {
		present = r.Bool()
	} else {
		present = m.layout.Holds(ctx.Context, values)
	}
	s.Words[m.layout.Present] = int64(bit(present))
	if !present {
		m.Of(s).Set(m.Default)
	}
	return present
}

// remember keeps a member that was just read, if framing depends on it.
func (m *member) remember(ctx *Context, s state.State, values []value.Value) {
	switch {
	case !m.layout.Frames:
	case m.in(s) || m.layout.Field.Else == nil:
		values[m.layout.Field.Index] = m.Dequantize(ctx.Context, m.Of(s))
	default:
		values[m.layout.Field.Index] = m.layout.Otherwise(ctx.Context, values)
	}
}

func (rec *record) Write(w *bitio.Writer, ctx *Context, s state.State) {
	for _, m := range rec.sent {
		if m.writePresence(w, s) {
			m.WriteSpan(w, ctx, m.Of(s))
		}
	}
}

func (rec *record) Read(r *bitio.Reader, ctx *Context, s state.State) {
	values := ctx.Values.Push(len(rec.Members))
	for _, m := range rec.sent {
		if m.readPresence(r, ctx, s, values) {
			m.Read(r, ctx, m.Of(s))
		}
		m.remember(ctx, s, values)
	}
	ctx.Values.Pop(values)
}

// history returns the member's own, back to the first state in which it was absent.
func (m *member) history(h History) History { return h.while(m.in).of(&m.Part.Part) }

func (rec *record) WriteChange(w *bitio.Writer, ctx *Context, s state.State, h History) {
	mask := ctx.flags.Push(len(rec.sent))[:0]
	for _, m := range rec.sent {
		if m.in(h.States[0]) {
			mask = append(mask, m.in(s) && m.Differs(&s, &h.States[0]))
		}
	}
	w.Begin(changedLabel)
	rec.mask.Write(w, ctx, mask, h)
	w.End()
	entry := 0
	for _, m := range rec.sent {
		present := m.writePresence(w, s)
		if !m.in(h.States[0]) {
			if present {
				m.WriteSpan(w, ctx, m.Of(s))
			}
			continue
		}
		if present && mask[entry] {
			m.WriteChangeSpan(w, ctx, m.Of(s), m.history(h))
		}
		entry++
	}
	ctx.flags.Pop(mask)
}

func (rec *record) ReadChange(r *bitio.Reader, ctx *Context, s state.State, h History) {
	mask, values := ctx.flags.Push(len(rec.sent))[:0], ctx.Values.Push(len(rec.Members))
	for _, m := range rec.sent {
		if m.in(h.States[0]) {
			mask = append(mask, false)
		}
	}
	rec.mask.Read(r, ctx, mask, h)
	entry := 0
	for _, m := range rec.sent {
		held, own := m.in(h.States[0]), m.history(h)
		present := m.readPresence(r, ctx, s, values)
		switch {
		case !present:
		case !held:
			m.Read(r, ctx, m.Of(s))
		case mask[entry]:
			m.ReadChange(r, ctx, m.Of(s), own)
		default:
			m.Of(s).Set(own.States[0])
		}
		entry += int(bit(held))
		m.remember(ctx, s, values)
	}
	ctx.Values.Pop(values)
	ctx.flags.Pop(mask)
}
