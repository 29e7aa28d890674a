package engine

import "net"

// MaxPacket is the size in bytes of the largest packet that the engine sends or accepts.
const MaxPacket = 1200

// A Link carries one connection's packets. It may lose, delay, duplicate and reorder them, but must not alter
// them or mix in another connection's. The engine calls it from one goroutine at a time, and no method may
// block.
type Link interface {
	// Send queues a packet, or drops it. It must not keep the slice.
	Send(packet []byte)
	// Receive returns the next packet that has arrived, valid until the next call, or nil when there is
	// none. Once the link has ended and nothing is left, it returns the cause: io.EOF for a clean goodbye.
	Receive() ([]byte, error)
	// Close ends the link, after a best effort to deliver what is queued.
	Close() error
}

// A NetworkLink is a Link over a real network. The server sends less over one while it is congested.
type NetworkLink interface {
	Link
	// RemoteAddr returns the peer's address.
	RemoteAddr() net.Addr
}

// A Listener hands a server the links that peers open.
type Listener interface {
	// Accept returns a link that has opened since the last call, or nil. It must not block.
	Accept() Link
	// Close stops listening, and ends every link that it made.
	Close() error
}

// A BatchListener is a Listener whose socket the tick drives. A server calls Poll at the start of Receive, and
// Flush at the end of Tick. Both may be called from several goroutines at once, and neither waits for the network.
type BatchListener interface {
	Listener
	// Poll reads what has arrived, for all of the listener's links.
	Poll()
	// Flush sends what the links were given since Poll.
	Flush()
}
