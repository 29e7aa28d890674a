package wire1

import (
	"math/bits"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// plain is a short cut through update.go for what a server does most: an update in which every due field is
// held, of a class whose fields fit one machine word. It gives the same bits, with sets as words and with no call
// for a field that is made of lanes.
type plain struct {
	class  *Class
	schema *Schema
	sent   uint64   // the fields that go on the wire
	opaque uint64   // those that never count as having changed last time
	owners []uint64 // by word: its field, as a set
}

// newPlain returns nil for a class that the short cut does not suit.
func newPlain(s *Schema, c *Class) *plain {
	if len(c.layout.Sent) == 0 || len(c.fields) > 64 {
		return nil
	}
	p := &plain{class: c, schema: s}
	for i := range c.fields {
		for range c.fields[i].Words {
			p.owners = append(p.owners, 1<<i)
		}
	}
	for _, i := range c.layout.Sent {
		p.sent |= 1 << i
		p.opaque |= bit(c.fields[i].Opaque) << i
	}
	return p
}

func (p *plain) covers(now, base *state.Held) bool {
	if p == nil || base == nil {
		return false
	}
	due := now.Fields[0] & p.sent
	return due&^base.Fields[0] == 0 && bits.OnesCount64(due) <= maxPlainMask
}

// differences returns those of some fields that differ between two states.
func (p *plain) differences(fields uint64, a, b *state.State) (set uint64) {
	x, y := a.Words[:len(p.owners)], b.Words[:len(p.owners)]
	for i, owner := range p.owners {
		set |= owner & state.NonZero(x[i]^y[i])
	}
	if p.class.layout.Blobs > 0 {
		for rest := fields &^ set; rest != 0; rest &= rest - 1 {
			f := &p.class.fields[bits.TrailingZeros64(rest)]
			if f.Blobs > 0 && f.Differs(a, b) {
				set |= rest & -rest
			}
		}
	}
	return set & fields
}

// mask returns the bits that say which of the due fields changed, and the fields that are then written. Of the due
// fields, prior holds those in before.
func (p *plain) mask(due, before uint64, now, base, prior *state.State, paced bool) (mask uint64, n uint, written uint64) {
	count := bits.OnesCount64(due)
	if count <= 1 {
		return 0, 0, due
	}
	written = p.differences(due, now, base)
	if paced && count >= minHabit {
		if written == p.differences(before&^p.opaque, base, prior) {
			return 1, 1, written
		}
		n = 1
	}
	for rest := due; rest != 0; rest, n = rest&(rest-1), n+1 {
		mask |= bit(written&rest&-rest != 0) << (n & 63)
	}
	return mask, n, written
}

func (p *plain) write(w *bitio.Writer, ctx *Context, now, base, prior *state.Held, pace pace) {
	if !pace.known() {
		prior = base // unused
	}
	due := now.Fields[0] & p.sent
	mask, n, written := p.mask(due, due&prior.Fields[0], &now.State, &base.State, &prior.State, pace.known())
	w.Begin(trace.Masks)
	w.Bits(mask, n)
	w.End()
	for ; written != 0; written &= written - 1 {
		i := bits.TrailingZeros64(written)
		f := &p.class.fields[i]
		if f.numbers == nil {
			f.WriteChangeSpan(w, ctx, f.Of(now.State), f.history(i, base, prior, pace))
			continue
		}
		var before []int64
		if pace.known() && prior.Fields[0]&written&-written != 0 {
			before = prior.State.Words[f.Word:]
		}
		w.Begin(f.Label)
		writeLanes(w, f.numbers.lanes, now.State.Words[f.Word:], base.State.Words[f.Word:], before, pace)
		w.End()
	}
}

// writeLanes is numbers.writeChange without spans. prior may be nil.
func writeLanes(w *bitio.Writer, lanes []lane, now, base, prior []int64, p pace) {
	for i := range lanes {
		l, step := &lanes[i], int64(noStep)
		if prior != nil {
			step = l.step(base[i], prior[i], p)
		}
		l.writeChange(w, now[i], l.guess(base[i], step))
	}
}

// readMask returns the due fields that are written.
func (p *plain) readMask(r *bitio.Reader, due uint64, base, prior *state.Held, paced bool) (written uint64) {
	count := bits.OnesCount64(due)
	if count <= 1 {
		return due
	}
	if paced && count >= minHabit && r.Bool() {
		return p.differences(due&prior.Fields[0]&^p.opaque, &base.State, &prior.State)
	}
	for rest, mask := due, r.Bits(uint(count)); rest != 0; rest, mask = rest&(rest-1), mask>>1 {
		written |= rest & -rest & -(mask & 1)
	}
	return written
}

func (p *plain) read(r *bitio.Reader, ctx *Context, now, base, prior *state.Held, pace pace) {
	due := now.Fields[0] & p.sent
	written := p.readMask(r, due, base, prior, pace.known())
	for ; due != 0; due &= due - 1 {
		i := bits.TrailingZeros64(due)
		f := &p.class.fields[i]
		switch {
		case written&due&-due == 0:
			f.Of(now.State).Set(f.Of(base.State))
		case f.numbers == nil:
			f.ReadChange(r, ctx, f.Of(now.State), f.history(i, base, prior, pace))
		default:
			paced := pace.known() && prior.Fields[0]&due&-due != 0
			for j := range f.numbers.lanes {
				l, word, step := &f.numbers.lanes[j], f.Word+j, int64(noStep)
				if paced {
					step = l.step(base.State.Words[word], prior.State.Words[word], pace)
				}
				now.State.Words[word] = Checked(r, f.numbers.Numbers, j, l.readChange(r, l.guess(base.State.Words[word], step)))
			}
		}
	}
}
