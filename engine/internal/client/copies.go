package client

import "github.com/repwright/repwright/internal/inspect/drive"

// Copies yields the objects that the server still replicates, in the order of their slots.
func (s *store) Copies(yield func(drive.Copy) bool) {
	for slot, r := range s.slots {
		if r != nil && !r.hidden() && !yield(drive.Copy{Slot: slot, Object: r.ID, Tick: r.Tick, Fields: r.Received}) {
			return
		}
	}
}
