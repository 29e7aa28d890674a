package transport

import (
	"sync"
	"time"

	"github.com/repwright/repwright/engine/internal/deque"
	"github.com/repwright/repwright/internal/unit"
)

const (
	// queueLength is how many packets wait in each direction, at most 1.2 MB. It is more than the engine has in
	// flight, so neither a first sync nor the burst before a goodbye overflows it.
	queueLength = 1024
	// spareBuffers is how many empty buffers a queue keeps after a burst.
	spareBuffers = 64
)

// A Queue passes packets from any goroutine to one reader. When it is full the oldest packet gives way,
// since newer state supersedes older. Its buffers are reused, so steady traffic allocates nothing.
type Queue struct {
	ready chan struct{} // holds a token when there may be something to pop

	mu      sync.Mutex
	entries deque.Deque[entry]
	spare   [][]byte
	lent    []byte // what pop returned last
	ended   error
}

type entry struct {
	packet []byte
	queued time.Time
}

// NewQueue returns an empty queue.
func NewQueue() *Queue { return &Queue{ready: make(chan struct{}, 1)} }

// Fits reports whether a packet is of a size that links carry.
func Fits(packet []byte) bool { return len(packet) > 0 && len(packet) <= unit.MaxPacket }

// Push adds a copy of the packet, unless the queue has ended or the packet does not fit a link.
func (q *Queue) Push(packet []byte) { q.pushAt(packet, time.Time{}) }

func (q *Queue) pushAt(packet []byte, now time.Time) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.ended != nil || !Fits(packet) {
		return
	}
	if q.entries.Len() == queueLength {
		q.recycle(q.shift().packet)
	}
	var buffer []byte
	if len(q.spare) > 0 {
		last := len(q.spare) - 1
		buffer, q.spare = q.spare[last], q.spare[:last]
	}
	*q.entries.Push() = entry{append(buffer[:0], packet...), now}
	q.wake()
}

// Pop returns the oldest packet, valid until the next call. With none waiting it returns nil, and why the
// queue ended, if it has.
func (q *Queue) Pop() ([]byte, error) {
	next, err := q.pop()
	return next.packet, err
}

func (q *Queue) pop() (entry, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.lent != nil {
		q.recycle(q.lent)
		q.lent = nil
	}
	if q.entries.Len() == 0 {
		return entry{}, q.ended
	}
	e := q.shift()
	q.lent = e.packet
	return e, nil
}

// End refuses further packets. The first cause stands.
func (q *Queue) End(cause error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.ended == nil {
		q.ended = cause
		q.wake()
	}
}

func (q *Queue) shift() entry {
	slot := q.entries.Pop()
	e := *slot
	*slot = entry{}
	return e
}

func (q *Queue) recycle(buffer []byte) {
	if len(q.spare) < spareBuffers {
		q.spare = append(q.spare, buffer)
	}
}

func (q *Queue) wake() {
	select {
	case q.ready <- struct{}{}:
	default:
	}
}
