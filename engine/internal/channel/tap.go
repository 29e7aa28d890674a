package channel

import "github.com/repwright/repwright/internal/unit"

// A Tap is told all that crosses a connection. It must not keep a packet.
type Tap interface {
	// Received reports each result of the link's Receive.
	Received(packet []byte, err error)
	// Sent reports a packet that goes to the link.
	Sent(packet []byte)
	// Fate reports what became of the oldest data packet in flight, and the tick that it was sent on.
	Fate(sent unit.Tick, lost bool)
}
