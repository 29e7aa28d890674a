package session

import (
	"bytes"
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/preview/internal/measure"
)

// maxRecords bounds the spans and queue entries of one history, at about 80 bytes each. A very busy client gets a
// shorter one.
const maxRecords = 250_000

// historyTicks returns how far back a history goes: four seconds, within what a chart has room for.
func historyTicks(d *model.Design) unit.Tick { return unit.Tick(min(max(4*d.TickRate, 40), 160)) }

// history is the last few seconds of one client's packets and queues.
type history struct {
	frames  []*frame // oldest first; a tick on which nothing happened has none
	records int
}

type frame struct {
	tick    unit.Tick
	queue   []trace.Queued
	packets []*insight.Packet
	records int
}

// at returns the frame of a tick, which is the latest so far.
func (h *history) at(tick unit.Tick) *frame {
	if n := len(h.frames); n == 0 || h.frames[n-1].tick < tick {
		h.frames = append(h.frames, &frame{tick: tick})
	}
	return h.frames[len(h.frames)-1]
}

func (h *history) addQueue(tick unit.Tick, queue []trace.Queued) {
	f := h.at(tick)
	f.queue = slices.Clone(queue)
	f.records, h.records = f.records+len(queue), h.records+len(queue)
}

// addPacket keeps a copy of p, with its index and shares filled in.
func (h *history) addPacket(p insight.Packet) {
	f := h.at(p.Tick)
	p.Data, p.Spans = bytes.Clone(p.Data), slices.Clone(p.Spans)
	for _, earlier := range f.packets {
		if earlier.Up == p.Up {
			p.Index++
		}
	}
	for _, span := range p.Spans {
		if span.Depth > 0 {
			continue
		}
		series := measure.SeriesOf(span.Label)
		i, found := slices.BinarySearchFunc(p.Shares, series, func(s insight.Share, to insight.Series) int { return int(s.Series - to) })
		if !found {
			p.Shares = slices.Insert(p.Shares, i, insight.Share{Series: series})
		}
		p.Shares[i].Bits += span.Bits
	}
	f.packets = append(f.packets, &p)
	f.records, h.records = f.records+len(p.Spans), h.records+len(p.Spans)
}

// trim forgets what is before a tick, or too much.
func (h *history) trim(from unit.Tick) {
	for len(h.frames) > 0 && (h.frames[0].tick < from || h.records > maxRecords && len(h.frames) > 1) {
		h.records -= h.frames[0].records
		h.frames[0], h.frames = nil, h.frames[1:]
	}
}

// queueAt returns the queue of the latest tick, given which that is.
func (h *history) queueAt(tick unit.Tick) []trace.Queued {
	if n := len(h.frames); n > 0 && h.frames[n-1].tick == tick {
		return h.frames[n-1].queue
	}
	return nil
}

// turns returns an object's places in the queues.
func (h *history) turns(object unit.ObjectID) (turns []insight.Turn) {
	for _, f := range h.frames {
		i := slices.IndexFunc(f.queue, func(q trace.Queued) bool { return q.Object == object })
		if i < 0 {
			continue
		}
		turn := insight.Turn{Queued: f.queue[i], Tick: f.tick, Place: i + 1}
		if cut := slices.IndexFunc(f.queue, func(q trace.Queued) bool { return q.Outcome == trace.OverBudget }); cut > 0 {
			turn.Bar = f.queue[cut-1].Priority
		}
		turns = append(turns, turn)
	}
	return turns
}

// lengths returns how long each queue was.
func (h *history) lengths() []insight.QueueLength {
	lengths := make([]insight.QueueLength, len(h.frames))
	for i, f := range h.frames {
		lengths[i] = insight.QueueLength{Tick: f.tick}
		for _, q := range f.queue {
			if q.Outcome == trace.Sent {
				lengths[i].Sent++
			} else {
				lengths[i].Waiting++
			}
		}
	}
	return lengths
}

// served returns each object's latest score and its bits, from a tick on.
func (h *history) served(from unit.Tick) map[unit.ObjectID]insight.Quality {
	served := map[unit.ObjectID]insight.Quality{}
	for _, f := range h.frames {
		if f.tick >= from {
			for _, q := range f.queue {
				served[q.Object] = insight.Quality{Priority: q.Score, Rate: served[q.Object].Rate + unit.BitRate(q.Bits)}
			}
		}
	}
	return served
}

// packets returns all the packets, and the one that a focus opens: its own choice, or else the newest from the
// server.
func (h *history) packets(focus insight.Focus) (all []*insight.Packet, opened *insight.Packet) {
	chosen := false
	for _, f := range h.frames {
		all = append(all, f.packets...)
	}
	for _, p := range all {
		if focus.HasPacket && p.PacketID == focus.Packet {
			opened, chosen = p, true
		} else if !chosen && !p.Up {
			opened = p
		}
	}
	return all, opened
}
