package wire2

import (
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
)

// memberMask codes which members of a struct have changed.
type memberMask struct {
	mask
	form *state.Record
}

func (c *compiler) structMask(form *state.Record) (wire1.Mask, wire1.Bounds) {
	fitted := c.fittedFor(form.Name, 0, 1, len(form.Sent))
	m := &memberMask{newMask(len(form.Sent), fitted.mask(0), false), form}
	c.survey.watchMasks(form.Name, form.Holder, len(form.Sent), &m.mask)
	return m, m.bounds()
}

// flags borrows the flags of the sent members. One is open if it is present in the baseline.
func (m *memberMask) flags(ctx *wire1.Context, h *wire1.History) []uint8 {
	flags := ctx.Marks.Push(len(m.form.Sent))
	for entry, member := range m.form.Sent {
		depth := uint8(0)
		for depth < h.Depth && member.In(h.States[depth]) {
			depth++
		}
		flags[entry] = 0
		if depth > 0 {
			flags[entry] = historyFlags(&member.Part, h.States[:depth])
		}
	}
	return flags
}

func (m *memberMask) Write(w *bitio.Writer, ctx *wire1.Context, changed []bool, h wire1.History) {
	flags, next := m.flags(ctx, &h), 0
	for entry, f := range flags {
		if f&Open == 0 {
			continue
		}
		if changed[next] {
			flags[entry] |= Marked
		}
		next++
	}
	m.write(w, flags, h.Depth > 1)
	copyMarks(changed, flags)
	ctx.Marks.Pop(flags)
}

func (m *memberMask) Read(r *bitio.Reader, ctx *wire1.Context, changed []bool, h wire1.History) {
	flags := m.flags(ctx, &h)
	m.read(r, flags, h.Depth > 1)
	copyMarks(changed, flags)
	ctx.Marks.Pop(flags)
}

// copyMarks gives changed the marks of the open entries.
func copyMarks(changed []bool, flags []uint8) {
	changed = changed[:0]
	for _, f := range flags {
		if f&Open != 0 {
			changed = append(changed, f&Marked != 0)
		}
	}
}
