package transport

import (
	"sync"
	"time"
)

// queueLength is how many packets wait in each direction: room for the burst of a first sync, and at most
// 300 kB.
const queueLength = 256

// A queue passes packets from any goroutine to one reader. When it is full the oldest packet gives way,
// since newer state supersedes older. Its buffers are reused, so steady traffic allocates nothing.
type queue struct {
	ready chan struct{} // holds a token when there may be something to pop

	mu           sync.Mutex
	ring         [queueLength]entry
	first, count int
	spare        [][]byte
	lent         []byte // what pop returned last
	ended        error
}

type entry struct {
	packet []byte
	queued time.Time
}

func newQueue() *queue { return &queue{ready: make(chan struct{}, 1)} }

// push adds a copy of the packet, unless the queue has ended.
func (q *queue) push(packet []byte, now time.Time) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.ended != nil {
		return
	}
	if q.count == queueLength {
		q.spare = append(q.spare, q.shift().packet)
	}
	var buffer []byte
	if last := len(q.spare) - 1; last >= 0 {
		buffer, q.spare = q.spare[last], q.spare[:last]
	}
	q.ring[(q.first+q.count)%queueLength] = entry{append(buffer[:0], packet...), now}
	q.count++
	q.wake()
}

// pop returns the oldest entry, valid until the next call. With none waiting its packet is nil, and the
// error is why the queue ended, if it has.
func (q *queue) pop() (entry, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.lent != nil {
		q.spare, q.lent = append(q.spare, q.lent), nil
	}
	if q.count == 0 {
		return entry{}, q.ended
	}
	e := q.shift()
	q.lent = e.packet
	return e, nil
}

// end refuses further packets. The first cause stands.
func (q *queue) end(cause error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.ended == nil {
		q.ended = cause
		q.wake()
	}
}

func (q *queue) shift() entry {
	e := q.ring[q.first]
	q.ring[q.first] = entry{}
	q.first, q.count = (q.first+1)%queueLength, q.count-1
	return e
}

func (q *queue) wake() {
	select {
	case q.ready <- struct{}{}:
	default:
	}
}
