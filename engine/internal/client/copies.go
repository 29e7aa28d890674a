package client

import "github.com/repwright/repwright/internal/inspect/drive"

// Copies yields the objects that the server still replicates, in the order of their slots.
func (s *store) Copies(yield func(drive.Copy) bool) {
	for slot, r := range s.slots {
		if r == nil || r.hidden() {
			continue
		}
		held := drive.Copy{Slot: slot, Object: r.ID, Tick: r.Tick, Updated: r.Tick, Fields: r.Received}
		if r.lines != nil && len(r.snapshots) > 0 {
			held.Updated = r.snapshots[len(r.snapshots)-1].Tick
		}
		if !yield(held) {
			return
		}
	}
}
