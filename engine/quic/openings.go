package quic

import (
	"net"
	"sync"

	"golang.org/x/net/ipv4"
)

// maxOpenings bounds the addresses that are remembered. Each is needed only until quic-go has read the
// datagram that it came with.
const maxOpenings = 4096

// openings is a listener's socket. It notes which clients open with small datagrams, so that the server sends
// them none that is larger. quic-go asks for a connection's payload size before the protocol is negotiated.
type openings struct {
	*net.UDPConn
	batches *ipv4.PacketConn

	mu    sync.Mutex
	small map[string]bool // by address
}

func watchOpenings(conn *net.UDPConn) *openings {
	return &openings{UDPConn: conn, batches: ipv4.NewPacketConn(conn), small: map[string]bool{}}
}

// ReadBatch is how quic-go reads on Unix.
func (o *openings) ReadBatch(messages []ipv4.Message, flags int) (int, error) {
	count, err := o.batches.ReadBatch(messages, flags)
	for _, m := range messages[:max(count, 0)] {
		o.note(m.Buffers[0][:m.N], m.Addr)
	}
	return count, err
}

// ReadFrom is how quic-go reads elsewhere.
func (o *openings) ReadFrom(buffer []byte) (int, net.Addr, error) {
	n, from, err := o.UDPConn.ReadFrom(buffer)
	if err == nil {
		o.note(buffer[:n], from)
	}
	return n, from, err
}

func (o *openings) note(datagram []byte, from net.Addr) {
	// By RFC 9000, a handshake's packets have their first bit set, and a client pads its first to 1,200 bytes.
	const longHeader, leastOpening = 0x80, 1200
	if len(datagram) < leastOpening || datagram[0]&longHeader == 0 {
		return
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.small) >= maxOpenings {
		clear(o.small)
	}
	o.small[from.String()] = len(datagram) < plainPayload
}

// payloadFor returns the payload size for a client that is connecting.
func (o *openings) payloadFor(client net.Addr) uint16 {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.small[client.String()] {
		return framedPayload
	}
	return plainPayload
}
