package model

import "time"

// Link is a network path from the server to a client, and the way back. Shares are in [0, 1].
type Link struct {
	Latency                  time.Duration
	Jitter                   time.Duration // shared by the packets of one tick
	PacketJitter             time.Duration // drawn for each packet
	Loss, Duplicate, Reorder float64
	Burst                    float64 // the mean run of losses; 0 means that they are independent

	// Up is the way from the client to the server; nil means the same figures. It is never changed in place.
	Up *Link
}

// Upward returns the figures of the way from the client to the server.
func (l Link) Upward() Link {
	if l.Up != nil {
		return *l.Up
	}
	return l
}

// LinkChange holds the keys of a link that a client or an event gives.
type LinkChange struct {
	Latency, Jitter, PacketJitter   *time.Duration
	Loss, Duplicate, Reorder, Burst *float64

	// Down and Up hold for one way only, and win over the keys above. Either may be nil.
	Down, Up *LinkChange
}

// With returns the link after a change.
func (l Link) With(change *LinkChange) Link {
	down := l.withFigures(change).withFigures(change.Down)
	up := l.Upward().withFigures(change).withFigures(change.Up)
	if up != down {
		down.Up = &up
	}
	return down
}

// withFigures returns one way's figures after a change, which may be nil.
func (l Link) withFigures(change *LinkChange) Link {
	l.Up = nil
	if change != nil {
		override(&l.Latency, change.Latency)
		override(&l.Jitter, change.Jitter)
		override(&l.PacketJitter, change.PacketJitter)
		override(&l.Loss, change.Loss)
		override(&l.Burst, change.Burst)
		override(&l.Duplicate, change.Duplicate)
		override(&l.Reorder, change.Reorder)
	}
	return l
}

func override[T any](setting, given *T) {
	if given != nil {
		*setting = *given
	}
}
