package enginetest

import (
	"io"
	"math/rand/v2"
	"slices"
)

// Lane is one direction of a connection. Its times are in ticks, and its settings may change at any time.
type Lane struct {
	Delay           int
	Jitter          int // up to this much more delay, for each packet
	Loss, Duplicate float64
	// Drop, if set, sees every packet, and loses those for which it returns true.
	Drop func(packet []byte) bool
	// Sent holds every packet, lost ones too, while Keep is set.
	Keep bool
	Sent [][]byte

	tick   *int
	random *rand.Rand
	queue  []parcel
	spare  [][]byte
	closed bool
}

type parcel struct {
	due  int
	data []byte
}

// Inject delivers a packet at once, as if the peer had sent it.
func (l *Lane) Inject(packet []byte) { l.put(packet, 0) }

// Later delivers a packet after the lane's delay, as if the peer had sent it.
func (l *Lane) Later(packet []byte) { l.put(packet, l.Delay) }

func (l *Lane) put(packet []byte, delay int) {
	data := []byte{}
	if last := len(l.spare) - 1; last >= 0 {
		data, l.spare = l.spare[last][:0], l.spare[:last]
	}
	l.queue = append(l.queue, parcel{*l.tick + delay, append(data, packet...)})
}

func (l *Lane) send(packet []byte) {
	if l.Keep {
		l.Sent = append(l.Sent, slices.Clone(packet))
	}
	if l.Drop != nil && l.Drop(packet) || l.random.Float64() < l.Loss {
		return
	}
	l.put(packet, l.Delay+l.random.IntN(l.Jitter+1))
	if l.random.Float64() < l.Duplicate {
		l.put(packet, l.Delay+l.random.IntN(l.Jitter+1))
	}
}

func (l *Lane) receive() ([]byte, error) {
	for i, p := range l.queue {
		if p.due <= *l.tick {
			l.queue, l.spare = slices.Delete(l.queue, i, i+1), append(l.spare, p.data)
			return p.data, nil
		}
	}
	if l.closed && len(l.queue) == 0 {
		return nil, io.EOF
	}
	return nil, nil
}

// end is one side's link.
type end struct{ out, in *Lane }

func (e end) Send(packet []byte)       { e.out.send(packet) }
func (e end) Receive() ([]byte, error) { return e.in.receive() }

// Close reaches the peer unless the lane is losing everything.
func (e end) Close() error {
	e.out.closed = e.out.Loss < 1
	return nil
}
