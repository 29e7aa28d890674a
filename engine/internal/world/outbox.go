package world

import (
	"github.com/repwright/repwright/internal/unit"
)

// OutboxSize is how many slots in a row share an Outbox.
const OutboxSize = 64

// Outbox is where the Listener leaves a client's updates for one group of slots. It is kept with the Viewer so that
// it is one step from a Watcher, and it fills one cache line. In its sets, bit i stands for the group's i-th slot.
// Package feed gives it meaning.
type Outbox struct {
	Members uint64 // the objects in the client's cohort
	Chained uint64 // the members whose class has `baseline: sent`
	Arrived uint64 // the members that have been delivered, of a tick whose other packets have not

	// Of this tick.
	Spacings [2]uint32 // of the baselines of the members that do not chain, and of those that do
	Ready    uint64    // the members that have an update to send
	Long     uint64    // those of them whose update is too long for a word
	Bits     unit.Bits // of those updates together
	// Updates is nil until the group has had a member.
	Updates *[OutboxSize]uint64
}
