package feed

import (
	"github.com/repwright/repwright/engine/internal/priority"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// patience returns how long an object waits before it is overdue.
func (f *Feed) patience() unit.Tick {
	const seconds = 10
	return seconds * unit.Tick(f.world.Layout.Design.TickRate)
}

// An overdue object is sent ahead of all others, the longest wait first, out of a quarter of the room. That bounds
// every wait, whatever else has precedence. Ended objects have a line and a quarter of their own, since any number of
// them may be waiting.
const (
	livingLine = iota
	endedLine
	lineCount
)

// chooseOverdue picks overdue candidates from the queue, and returns the room that is left.
func (w *Writer) chooseOverdue(f *Feed, room unit.Bits) unit.Bits {
	now, limit := w.world.Tick, f.patience()
	for line := range w.overdue {
		w.overdue[line] = w.overdue[line][:0]
	}
	for _, entry := range w.queue {
		r := &f.replicas[w.candidates[entry.Item].slot]
		if r.waited(now) < limit || f.urgent(r) {
			continue
		}
		line := livingLine
		if r.object.Gone {
			line = endedLine
		}
		w.overdue[line] = append(w.overdue[line], priority.Entry{Priority: float64(r.waited(now)), Item: entry.Item})
	}
	for line := range w.overdue {
		f.overdueCredit[line] += room / 4
	}
	for line := range w.overdue {
		room = w.serve(f, &w.overdue[line], &f.overdueCredit[line], room)
	}
	return room
}

// serve picks from the front of one line while it has credit, and returns the room that is left.
func (w *Writer) serve(f *Feed, line *priority.Queue, credit *unit.Bits, room unit.Bits) unit.Bits {
	line.Order()
	for *credit > 0 && room > 0 && len(*line) > 0 {
		i := int(line.Pop().Item)
		c := &w.candidates[i]
		if !c.encoded {
			w.prepare(f, c)
		}
		size, sendable := w.charge(f, i)
		if !sendable {
			continue
		}
		c.outcome, c.overdue = trace.Sent, true
		w.reserved += w.reservation(f, c)
		room -= w.reservation(f, c)
		*credit -= size
		f.cutoff++
	}
	return room
}

// settleOverdue gives each line its quarter of a tick's overrun, which later ticks pay for. A line in which nothing
// waits saves nothing up.
func (w *Writer) settleOverdue(f *Feed, overrun unit.Bits) {
	for line := range w.overdue {
		f.overdueCredit[line] += overrun / 4
		if len(w.overdue[line]) == 0 {
			f.overdueCredit[line] = min(f.overdueCredit[line], 0)
		}
	}
}

// reservation returns the room that is kept free for an overdue candidate, so that nothing can push it out.
func (w *Writer) reservation(f *Feed, c *candidate) unit.Bits {
	return min(w.mostBits(f, c), wire.MaxRecord)
}
