package hub

import (
	"sync"
	"sync/atomic"

	"github.com/repwright/repwright/engine/internal/transport/socket"
)

// outboxLength is how many datagrams are held before they are sent, whether or not the tick is over. It
// bounds the memory, and keeps the datagrams in the processor's cache.
const outboxLength = 4 * socket.BatchSize

// An outbox collects datagrams from any goroutine, and sends them in order.
type outbox struct {
	holding atomic.Bool // a tick will flush; otherwise each datagram is sent at once

	mu      sync.Mutex
	waiting []socket.Datagram // past its length it keeps buffers to reuse

	sending sync.Mutex // guards the rest
	write   func([]socket.Datagram)
	spare   []socket.Datagram
}

// add queues a copy of a datagram.
func (o *outbox) add(data []byte, route socket.Route) {
	o.mu.Lock()
	count := len(o.waiting)
	if count < cap(o.waiting) {
		o.waiting = o.waiting[:count+1]
	} else {
		o.waiting = append(o.waiting, socket.Datagram{})
	}
	d := &o.waiting[count]
	d.Route, d.Data = route, append(d.Data[:0], data...)
	o.mu.Unlock()
	if count+1 >= outboxLength || !o.holding.Load() {
		o.flush()
	}
}

// flush sends what waits. Others can add meanwhile.
func (o *outbox) flush() {
	o.sending.Lock()
	defer o.sending.Unlock()
	o.mu.Lock()
	o.waiting, o.spare = o.spare[:0], o.waiting
	o.mu.Unlock()
	o.write(o.spare)
}

// close sends what waits, and discards whatever follows.
func (o *outbox) close() {
	o.flush()
	o.sending.Lock()
	defer o.sending.Unlock()
	o.write = func([]socket.Datagram) {}
}
