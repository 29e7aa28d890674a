package journal

import (
	"hash/crc32"
	"time"

	"github.com/repwright/repwright/internal/unit"
)

// A Sink takes a server's journal. The server calls it on its own goroutine, so no method may block or keep its
// slice.
type Sink interface {
	// Checkpoint takes the server's state before a tick. It is the first call.
	Checkpoint(next unit.Tick, records []byte)
	// Tick takes a tick's records, and says what the sink needs now.
	Tick(records []byte) Need
}

// Need is what a Sink needs after a tick.
type Need uint8

// The needs.
const (
	NeedTicks Need = iota
	NeedCheckpoint
	NeedNothing // it has ended, and is not called again
)

// Settings are those of a server that decide what it sends.
type Settings struct {
	// Fingerprint differs from the schema's own if a `like` type stood in for a serializer.
	Fingerprint     string        `json:"fingerprint"`
	MaxClients      int           `json:"max_clients"`
	Timeout         time.Duration `json:"timeout_ns"`
	Budget          unit.BitRate  `json:"budget"`
	MaxPendingBytes int           `json:"max_pending_bytes"`
	// LineOfSight reports that the game had that callback.
	LineOfSight bool `json:"line_of_sight"`
	// Prioritizers names the game's own.
	Prioritizers []string `json:"prioritizers"`
}

// Digest sums up what one connection was sent in a tick. A tick's digest is the sum over the connections, so it
// does not depend on the order in which workers write.
type Digest uint32

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Add counts a packet in. Only the length of a control packet counts, since it may repeat a secret that the
// journal leaves out.
func (d *Digest) Add(conn unit.ConnID, packet []byte, control bool) {
	const mix = 0x9e3779b1
	sum := (uint32(*d)+uint32(conn))*mix + uint32(len(packet))
	if !control {
		sum = crc32.Update(sum, castagnoli, packet)
	}
	*d = Digest(sum)
}
