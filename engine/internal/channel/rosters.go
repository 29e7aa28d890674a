package channel

import (
	"slices"

	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// rosters is the server's picture of the roster that a client will read the next steady part with.
type rosters struct {
	known roster // as of the newest packet that is known to have arrived

	// Scratch: the slots that a packet names, in two forms.
	groups []Group
	slots  []wire.Slot

	// For wire.Protocol.ChainsAll.
	chained      bool
	latest       roster // as of the newest packet sent
	brokenBefore Seq    // the client skips the steady part of the packets in flight before this one
}

// roster is a wire.Roster that can tell quickly that a packet names its slots and no others, as most do.
type roster struct {
	wire.Roster
	groups []Group // the same slots; empty if they came in several packets
}

// write names the slots of a packet's steady part, given its notes.
func (r *rosters) write(w *bitio.Writer, namer *wire.Namer, tick unit.Tick, notes []Note) {
	against := &r.known
	if r.chained {
		against = &r.latest
	}
	r.collect(notes)
	if r.repeats(against) && w.Detail == trace.Off {
		wire.WriteSameNames(w)
	} else {
		namer.Write(w, &against.Roster, r.listed())
	}
	if r.chained {
		r.addTo(&r.latest, tick)
	}
}

func (r *rosters) collect(notes []Note) {
	groups := r.groups[:0]
	for i := range notes {
		if !notes[i].named {
			continue
		}
		g, last := notes[i].Slots(), len(groups)-1
		if last >= 0 && groups[last].Index == g.Index {
			groups[last].Set |= g.Set
		} else {
			groups = append(groups, g)
		}
	}
	r.groups = groups
}

// repeats reports that the collected slots are exactly a roster's.
func (r *rosters) repeats(known *roster) bool {
	return len(r.groups) > 0 && slices.Equal(r.groups, known.groups)
}

// listed returns the collected slots.
func (r *rosters) listed() []wire.Slot {
	slots := r.slots[:0]
	for _, g := range r.groups {
		for ; g.Set != 0; g.Set &= g.Set - 1 {
			slots = append(slots, g.First())
		}
	}
	r.slots = slots
	return slots
}

// addTo is wire.Roster.Add for the collected slots.
func (r *rosters) addTo(to *roster, tick unit.Tick) {
	switch {
	case len(r.groups) == 0:
	case r.repeats(to):
		to.Repeat(tick)
	default:
		to.Add(tick, r.listed())
		to.groups = to.groups[:0]
		if len(to.Slots) == len(r.slots) {
			to.groups = append(to.groups, r.groups...)
		}
	}
}

func (r *rosters) delivered(seq Seq, packet *Sent) {
	if seq >= r.brokenBefore {
		r.collect(packet.Notes)
		r.addTo(&r.known, packet.Tick)
	}
}

// lost takes the news of a loss, which comes before the packet next is sent.
func (r *rosters) lost(next Seq) {
	if r.chained {
		r.latest.Set(&r.known.Roster)
		r.latest.groups = append(r.latest.groups[:0], r.known.groups...)
		r.brokenBefore = next
	}
}
