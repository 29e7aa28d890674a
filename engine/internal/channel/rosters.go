package channel

import (
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/unit"
)

// rosters is the server's picture of the roster that a client will read the next steady part with.
type rosters struct {
	known wire.Roster // as of the newest packet that is known to have arrived
	named []wire.Slot // scratch

	// For wire.Protocol.ChainsAll.
	chained      bool
	latest       wire.Roster // as of the newest packet sent
	brokenBefore Seq         // the client skips the steady part of the packets in flight before this one
}

// write names the slots of a packet's steady part, given its notes.
func (r *rosters) write(w *bitio.Writer, namer *wire.Namer, tick unit.Tick, notes []Note) {
	r.collect(notes)
	if !r.chained {
		namer.Write(w, &r.known, r.named)
		return
	}
	namer.Write(w, &r.latest, r.named)
	r.latest.Add(tick, r.named)
}

func (r *rosters) collect(notes []Note) {
	r.named = r.named[:0]
	for i := range notes {
		if notes[i].named {
			r.named = append(r.named, wire.Slot(notes[i].Index))
		}
	}
}

func (r *rosters) delivered(seq Seq, packet *Sent) {
	if seq >= r.brokenBefore {
		r.collect(packet.Notes)
		r.known.Add(packet.Tick, r.named)
	}
}

// lost takes the news of a loss, which comes before the packet next is sent.
func (r *rosters) lost(next Seq) {
	if r.chained {
		r.latest.Set(&r.known)
		r.brokenBefore = next
	}
}
