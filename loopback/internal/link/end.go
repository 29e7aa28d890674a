// Package link is the network between a loopback server and its clients.
//
// An End is all that the engine touches, and it only copies bytes, so that timing the engine times nothing
// else. Between the engine's turns the run takes each End's sent packets, perhaps through Sockets, into a
// Path, which decides their fate and later puts them in the inbox of the opposite End.
package link

// Queue is a list of packets in one reused buffer.
type Queue struct {
	data []byte
	ends []int
}

// Add appends a copy of packet.
func (q *Queue) Add(packet []byte) {
	q.data = append(q.data, packet...)
	q.ends = append(q.ends, len(q.data))
}

// Len returns the number of packets.
func (q *Queue) Len() int { return len(q.ends) }

// At returns a packet, valid until the next Reset.
func (q *Queue) At(i int) []byte {
	start := 0
	if i > 0 {
		start = q.ends[i-1]
	}
	return q.data[start:q.ends[i]:q.ends[i]]
}

// Reset empties the queue and keeps its memory.
func (q *Queue) Reset() { q.data, q.ends = q.data[:0], q.ends[:0] }

// End is one side's engine.Link.
type End struct {
	Sent  Queue // what the engine wrote since the run last emptied it
	inbox Queue
	read  int // how much of the inbox the engine has had
}

// Deliver puts a packet in the inbox.
func (e *End) Deliver(packet []byte) {
	if e.read == e.inbox.Len() {
		e.inbox.Reset()
		e.read = 0
	}
	e.inbox.Add(packet)
}

// Send implements engine.Link.
func (e *End) Send(packet []byte) { e.Sent.Add(packet) }

// Receive implements engine.Link.
func (e *End) Receive() ([]byte, error) {
	if e.read == e.inbox.Len() {
		return nil, nil
	}
	e.read++
	return e.inbox.At(e.read - 1), nil
}

// Close implements engine.Link. A peer learns of the end only from the packets that reach it.
func (e *End) Close() error { return nil }
