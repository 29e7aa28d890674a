package channel

import "github.com/repwright/repwright/internal/unit"

// A Hold keeps a queued message from being sent for a while. Later messages are still sent, though on a reliable
// stream the peer reads them only after the one that was held.
type Hold interface {
	// Allows reports whether the message may be sent now. It is asked each time that a part of the message is about
	// to be written. together holds the notes of the records that would share its packet.
	Allows(together []Note) bool
	// Release runs once, when the message leaves its queue.
	Release()
}

// allows asks a hold, which may be nil, about a record of at most that size.
func (p *Packer) allows(hold Hold, most unit.Bits) bool {
	switch {
	case hold == nil:
		return true
	case p.size+most > packetRoom:
		return hold.Allows(nil)
	}
	return hold.Allows(p.notes)
}
