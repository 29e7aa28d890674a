package memlink

import (
	"io"
	"math/rand/v2"
	"slices"
	"sync"
	"time"
)

// Conditions is what a lane does to packets. The zero value delivers each at once.
type Conditions struct {
	// Delay is the least time that a packet takes, one way.
	Delay time.Duration
	// Jitter is the most that is added to it, at random for each packet. So packets may overtake each other.
	Jitter time.Duration
	// Loss is the chance that a packet is lost, from 0 to 1. At 1 the peer does not learn of a Close either.
	Loss float64
	// Duplicate is the chance that a packet arrives twice.
	Duplicate float64
}

// Lane is one direction of a pipe.
type Lane struct {
	now func() time.Time

	mutex      sync.Mutex
	conditions Conditions
	random     *rand.Rand
	queue      []parcel // in order of arrival
	lent       []byte   // the packet that was last received
	spare      [][]byte
	closed     bool
	eof        *time.Time // when the peer learns of the close; nil if it never does
}

type parcel struct {
	due  time.Time
	data []byte
}

// Set changes the conditions for the packets that are sent from now on.
func (l *Lane) Set(c Conditions) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.conditions = c
}

// Inject delivers a copy of a packet after that delay, as if the peer had sent it, whatever the conditions.
func (l *Lane) Inject(packet []byte, delay time.Duration) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.put(packet, delay)
}

func (l *Lane) send(packet []byte) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.closed || l.random.Float64() < l.conditions.Loss {
		return
	}
	l.put(packet, l.delay())
	if l.random.Float64() < l.conditions.Duplicate {
		l.put(packet, l.delay())
	}
}

func (l *Lane) delay() time.Duration {
	return l.conditions.Delay + time.Duration(l.random.Float64()*float64(l.conditions.Jitter))
}

func (l *Lane) put(packet []byte, delay time.Duration) {
	data := []byte{} // not nil, which would mean that nothing has arrived
	if len(l.spare) > 0 {
		last := len(l.spare) - 1
		data, l.spare = l.spare[last][:0], l.spare[:last]
	}
	due, place := l.now().Add(delay), len(l.queue)
	for place > 0 && l.queue[place-1].due.After(due) {
		place--
	}
	l.queue = slices.Insert(l.queue, place, parcel{due, append(data, packet...)})
}

func (l *Lane) receive() ([]byte, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.lent != nil {
		l.spare, l.lent = append(l.spare, l.lent), nil
	}
	now := l.now()
	switch {
	case len(l.queue) > 0 && !l.queue[0].due.After(now):
		l.lent = l.queue[0].data
		l.queue = slices.Delete(l.queue, 0, 1)
		return l.lent, nil
	case len(l.queue) == 0 && l.eof != nil && !l.eof.After(now):
		return nil, io.EOF
	}
	return nil, nil
}

func (l *Lane) close() {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if !l.closed && l.conditions.Loss < 1 {
		eof := l.now().Add(l.conditions.Delay)
		l.eof = &eof
	}
	l.closed = true
}
