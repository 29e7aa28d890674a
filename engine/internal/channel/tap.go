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

// MissedSince counts the peer's packets after seq that never arrived, and returns the newest that did. It must be
// called within a round trip of their loss, before the channel forgets them.
func (c *Channel) MissedSince(seq Seq) (missed int64, newest Seq) {
	for i := c.losses.Len() - 1; i >= 0 && c.losses.At(i).first > seq; i-- {
		missed += int64(c.losses.At(i).last-c.losses.At(i).first) + 1
	}
	return missed, c.latest
}
