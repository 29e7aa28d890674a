package wire1

import (
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// A list's change is a script of edits that walks the baseline from its start, or the full value if that is
// shorter. The writer may choose any script that gives the right list; diff.go finds good ones.

type operation uint8

const (
	keep   operation = iota // items of the baseline, as they are
	patch                   // items of the baseline, each with a change
	insert                  // new items, whole
	drop                    // items of the baseline that are gone
)

// edit is one operation on a run of items.
type edit struct {
	op  operation
	run int
}

// script is a list of edits with no two alike in a row.
type script []edit

func (s script) with(op operation, run int) script {
	last := len(s) - 1
	switch {
	case run == 0:
	case last >= 0 && s[last].op == op:
		s[last].run += run
	default:
		s = append(s, edit{op, run})
	}
	return s
}

func (l *list) WriteChange(w *bitio.Writer, ctx *Context, s state.State, h History) {
	now, base := s.Blobs[0].OrEmpty(), h.States[0].Blobs[0]
	if base == nil {
		l.Write(w, ctx, s)
		return
	}
	room := now.Count + base.Count + 2
	first, second := ctx.edits.Push(room), ctx.edits.Push(room)
	chosen, best := l.shortestScript(ctx, l.scripts(ctx, base, now, first[:0], second[:0]), now, h)
	switch {
	case l.fitsWhole(ctx, s, best.Len()):
		writeLabelled(w, editsLabel, 0, 1)
		l.Write(w, ctx, s)
	case w.Detail < trace.Members:
		w.Bool(true)
		w.Copy(best, 0, best.Len())
	default:
		writeLabelled(w, editsLabel, 1, 1)
		l.writeScript(w, ctx, chosen, now, h)
	}
	ctx.PopWriter(best)
	ctx.edits.Pop(second)
	ctx.edits.Pop(first)
}

// shortestScript returns the candidate that takes fewest bits, and those in a writer that the caller gives back.
func (l *list) shortestScript(ctx *Context, candidates [2]script, now *state.Blob, h History) (script, *bitio.Writer) {
	chosen, best := candidates[0], ctx.PushWriter()
	l.writeScript(best, ctx, chosen, now, h)
	if candidates[1] != nil {
		other := ctx.PushWriter()
		l.writeScript(other, ctx, candidates[1], now, h)
		if other.Len() < best.Len() {
			chosen, best, other = candidates[1], other, best
		}
		ctx.PopWriter(other)
	}
	return chosen, best
}

// fitsWhole reports whether the full value takes no more than limit.
func (l *list) fitsWhole(ctx *Context, s state.State, limit unit.Bits) bool {
	count := s.Blobs[0].OrEmpty().Count
	if exactly(l.lengthBits).plus(l.rowBits.times(count, count)).Min > limit {
		return false
	}
	w := ctx.PushWriter()
	defer ctx.PopWriter(w)
	l.Write(w, ctx, s)
	return w.Len() <= limit
}

// itemHistory is for the baseline's i-th item. It goes back as far as the lists are as long as the baseline.
func (l *list) itemHistory(h History, i int) History {
	count := h.States[0].Blobs[0].Count
	h = h.while(func(s state.State) bool { return s.Blobs[0].OrEmpty().Count == count })
	for depth := range h.Depth {
		h.States[depth] = l.Item.Of(l.At(h.States[depth].Blobs[0], i))
	}
	return h
}

func (l *list) writeScript(w *bitio.Writer, ctx *Context, edits script, now *state.Blob, h History) {
	if !l.Type.Fixed {
		if now.Count == h.States[0].Blobs[0].Count {
			writeLabelled(w, lengthLabel, 0, 1)
		} else {
			writeLabelled(w, lengthLabel, uint64(now.Count)<<1|1, l.lengthBits+1)
		}
	}
	from, to := 0, 0 // in the baseline, and in the new list
	for _, e := range edits {
		if to == now.Count {
			break
		}
		w.Begin(editsLabel)
		w.Bits(uint64(e.op), 2)
		if e.op != drop && to+e.run == now.Count {
			w.Golomb(0, 0) // to the end
		} else {
			w.Golomb(uint64(e.run), 0)
		}
		w.End()
		for i := 0; i < e.run && e.op == patch; i++ {
			l.item.WriteChangeSpan(w, ctx, l.item.Of(l.At(now, to+i)), l.itemHistory(h, from+i))
		}
		for i := 0; i < e.run && e.op == insert; i++ {
			l.writeRow(w, ctx, l.At(now, to+i))
		}
		from, to = e.advance(from, to)
	}
}

func (e edit) advance(from, to int) (int, int) {
	if e.op != insert {
		from += e.run
	}
	if e.op != drop {
		to += e.run
	}
	return from, to
}

func (l *list) ReadChange(r *bitio.Reader, ctx *Context, s state.State, h History) {
	base := h.States[0].Blobs[0]
	if base == nil || !r.Bool() {
		l.Read(r, ctx, s)
		return
	}
	count := base.Count
	if !l.Type.Fixed && r.Bool() {
		count = l.readLength(r)
	}
	b := l.newBlob(r, count, base.Count)
	for from, to := 0, 0; to < count && r.Err() == nil; {
		e := l.readEdit(r, base.Count-from, count-to)
		for i := 0; i < e.run && e.op != drop && r.Err() == nil; i++ {
			row := l.At(b, to+i)
			if e.op == insert {
				l.readRow(r, ctx, row)
				continue
			}
			row.Set(l.At(base, from+i))
			if e.op == patch {
				l.item.ReadChange(r, ctx, l.item.Of(row), l.itemHistory(h, from+i))
			}
		}
		from, to = e.advance(from, to)
	}
	l.finish(r, b, s)
}

// readEdit reads an edit that fits what is left of the baseline and of the new list.
func (l *list) readEdit(r *bitio.Reader, baseLeft, left int) edit {
	op, run := operation(r.Bits(2)), r.Golomb(0)
	if run == 0 && op != drop {
		run = uint64(left)
	}
	if run == 0 || op != insert && run > uint64(baseLeft) || op != drop && run > uint64(left) {
		Refuse(r, l.Site, "an edit runs past the end of the list")
		return edit{}
	}
	return edit{op, int(run)}
}
