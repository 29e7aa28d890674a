package feed

import (
	"github.com/repwright/repwright/engine/internal/channel"
	"github.com/repwright/repwright/engine/internal/rewind"
	"github.com/repwright/repwright/engine/internal/wire"
)

// noteReceipts keeps which objects with `history` a delivered packet told the client of.
func (f *Feed) noteReceipts(packet *channel.Sent) {
	f.Receipts.Hear(packet.Tick)
	for i := range packet.Notes {
		note, kind := &packet.Notes[i], rewind.Updated
		switch note.Block {
		case wire.Spawns:
			kind = rewind.Spawned
		case wire.Removals:
			kind = rewind.Removed
		case wire.Updates, wire.Restated, wire.Chained, wire.ChainedRestated, wire.Steady:
		case wire.Calls, wire.Fragments, void:
			continue
		}
		for slot := range note.Slots().All() {
			o := f.replicas[slot].object
			if o.Class.Past != nil {
				f.Receipts.Add(o.ID, kind)
			}
		}
	}
}
