package enginetest

import (
	"slices"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/memlink"
)

// laneTick is a tick on the lanes' own clock. Its length does not matter, so long as it is exact.
const laneTick = time.Second

// Lane is one direction of a connection. Its times are in ticks, and its settings may change at any time.
type Lane struct {
	Delay           int
	Jitter          int // how many ticks apart the delays of two packets may be
	Loss, Duplicate float64
	// Drop, if set, sees every packet, and loses those for which it returns true.
	Drop func(packet []byte) bool
	// Sent holds every packet, lost ones too, while Keep is set.
	Keep bool
	Sent [][]byte

	lane *memlink.Lane
}

// Inject delivers a packet at once, as if the peer had sent it.
func (l *Lane) Inject(packet []byte) { l.lane.Inject(packet, 0) }

// Later delivers a packet after the lane's delay, as if the peer had sent it.
func (l *Lane) Later(packet []byte) { l.lane.Inject(packet, time.Duration(l.Delay)*laneTick) }

func (l *Lane) applySettings() {
	c := memlink.Conditions{Delay: time.Duration(l.Delay) * laneTick, Loss: l.Loss, Duplicate: l.Duplicate}
	if l.Jitter > 0 {
		// A packet is read on the first whole tick after it arrives.
		c.Delay, c.Jitter = c.Delay-laneTick, time.Duration(l.Jitter+1)*laneTick
	}
	l.lane.Set(c)
}

// end is one side's link, which sends on a Lane.
type end struct {
	engine.Link
	out *Lane
}

func (e end) Send(packet []byte) {
	if e.out.Keep {
		e.out.Sent = append(e.out.Sent, slices.Clone(packet))
	}
	if e.out.Drop == nil || !e.out.Drop(packet) {
		e.out.applySettings()
		e.Link.Send(packet)
	}
}

func (e end) Close() error {
	e.out.applySettings()
	return e.Link.Close()
}
