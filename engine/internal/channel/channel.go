// Package channel turns a link that loses, repeats and reorders packets into one on which each side learns
// the exact fate of every packet that it sent, in order.
//
// Two rules make that so. A receiver accepts only packets newer than all that it has accepted, so a packet
// is lost for good once a later one is in. And an acknowledgement lists every loss since the last packet
// whose fate the sender says that it knows, so no history falls off the end of a bit field. From these the
// server knows precisely what a client holds, and an update need not name its baseline.
package channel

import (
	"time"

	"github.com/repwright/repwright/engine/internal/deque"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/unit"
)

// Seq numbers one side's data packets from 1. Only its low bits are on the wire.
type Seq int64

const (
	// Window is the most packets whose fate may be unknown.
	Window = 2048
	// busyWindow is where a sender stops adding content and only probes.
	busyWindow = 512
)

// Note is something that a packet carried, kept until its fate is known. The sender gives it meaning.
type Note struct {
	Block wire.Block
	// Grouped says that it stands for several updates: Index and Extra are then those of a Group.
	Grouped bool
	named   bool   // in the steady part
	Index   uint32 // a slot, or a fragment's number
	Extra   uint64
}

// Sent is a packet in flight.
type Sent struct {
	Tick  unit.Tick
	Notes []Note
	at    time.Duration
	bytes int
	// retries is how often its content may have been lost already.
	retries int
}

// run is a range of the peer's packets that never arrived.
type run struct{ first, last Seq }

// Channel is one side of a connection. Its zero value is a new one. Times are since any fixed instant.
type Channel struct {
	base     Seq // the newest of our packets whose fate is known; the peer received it
	baseTick unit.Tick
	flight   deque.Deque[Sent] // the packets after base
	notes    int               // in flight
	spare    [][]Note          // buffers for them
	sentAt   time.Duration
	retries  int // of the next turn that has content
	resumeAt Seq // the first packet that may have content again

	latest   Seq                    // the newest of the peer's packets that we accepted
	peerBase Seq                    // the peer knows the fate of its packets up to here
	losses   deque.Deque[run]       // after peerBase
	ticks    deque.Deque[unit.Tick] // of the peer's packets from peerBase to latest
	runs     []run                  // scratch for Header

	// Only a server's packets on the second wire have short headers and a steady part.
	WritesShort, ReadsShort bool
	pace                    packetPace
	peerCrowded             bool // the newest packet that we accepted said so
	rosters                 rosters

	// Playback says that the packets are a recording's, so what they acknowledge was never sent from here.
	Playback bool
	// Unread is how long the packets that are being accepted may have waited for the link to be read.
	Unread time.Duration
	// Tap is nil unless the connection is being captured.
	Tap Tap

	Stats Stats
}

// Fates is told what became of each packet, oldest first.
type Fates interface {
	Delivered(*Sent)
	Lost(*Sent)
}

// Accept takes in a packet that was read whole, and reports the fates that it acknowledges.
func (c *Channel) Accept(h Header, now time.Duration, fates Fates) {
	if h.Seq > c.latest+1 {
		*c.losses.Push() = run{c.latest + 1, h.Seq - 1}
	}
	for ; c.latest < h.Seq; c.latest++ {
		*c.ticks.Push() = h.Tick
	}
	c.peerBase, c.peerCrowded = h.Base, h.crowded
	for c.losses.Len() > 0 && c.losses.At(0).last <= c.peerBase {
		c.losses.Pop()
	}
	for Seq(c.ticks.Len()) > c.latest-c.peerBase+1 {
		c.ticks.Pop()
	}

	for lost := h.lost; c.base < h.acked; {
		c.base++
		for len(lost) > 0 && lost[len(lost)-1].last < c.base {
			lost = lost[:len(lost)-1]
		}
		sent := c.flight.Pop()
		c.notes -= len(sent.Notes)
		c.baseTick = sent.Tick
		missed := len(lost) > 0 && lost[len(lost)-1].first <= c.base
		if c.Tap != nil {
			c.Tap.Fate(sent.Tick, missed)
		}
		if missed {
			c.Stats.lose()
			if len(sent.Notes) > 0 {
				c.retry(sent)
			}
			c.rosters.lost(c.next())
			fates.Lost(sent)
		} else {
			c.Stats.deliver(sent.bytes)
			if c.base == h.acked {
				c.Stats.sampleRoundTrip(roundTrip{sent.at, now - sent.at - c.Unread, now - sent.at})
			}
			c.rosters.delivered(c.base, sent)
			fates.Delivered(sent)
		}
		if len(sent.Notes) > 0 {
			c.spare, sent.Notes = append(c.spare, sent.Notes), nil
		}
	}
}

// keep returns a copy of a packet's notes, in the buffer that was read last and so is likeliest in the cache.
func (c *Channel) keep(notes []Note) (kept []Note) {
	if len(notes) == 0 {
		return nil
	}
	last := len(c.spare) - 1
	if last >= 0 {
		kept, c.spare = c.spare[last][:0], c.spare[:last]
	}
	need := len(notes)
	if need > cap(kept) {
		kept = make([]Note, 0, need+need/2+8) // the slack spares a steady tick from growing it again
	}
	c.notes += len(notes)
	return append(kept, notes...)
}

// DropSpareNotes frees the buffers that no packet is using, after a burst that made them large.
func (c *Channel) DropSpareNotes() { c.spare = nil }

// InFlight returns the number of packets whose fate is unknown.
func (c *Channel) InFlight() int { return c.flight.Len() }

// Flying returns the i-th oldest of them.
func (c *Channel) Flying(i int) *Sent { return c.flight.At(i) }

// Unresolved reports whether a packet in flight carries notes. The sender must then keep sending, for only a
// later packet's arrival shows that one was lost.
func (c *Channel) Unresolved() bool { return c.notes > 0 }

// Busy reports that so much is in flight that nothing more should be added but probes.
func (c *Channel) Busy() bool { return c.flight.Len() >= busyWindow }

// Idle returns how long ago the last packet was sent.
func (c *Channel) Idle(now time.Duration) time.Duration { return now - c.sentAt }

// Stalled reports that the peer has stopped acknowledging.
func (c *Channel) Stalled(now, timeout time.Duration) bool {
	return c.flight.Len() >= Window-1 || c.flight.Len() > 0 && now-c.flight.At(0).at > timeout
}

// Owes reports whether the peer has yet to learn of a loss, or of the arrival of its packet seq.
func (c *Channel) Owes(seq Seq) bool { return c.losses.Len() > 0 || seq > c.peerBase }
