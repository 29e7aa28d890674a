package quiclink

import (
	"context"
	"io"
	"time"

	quicgo "github.com/quic-go/quic-go"

	"github.com/repwright/repwright/engine/internal/transport"
)

// A Channel is what the datagrams go through: a connection itself, or a WebTransport session on it.
type Channel interface {
	SendDatagram(datagram []byte) error
	ReceiveDatagram(ctx context.Context) ([]byte, error)
	// Close ends the connection with CodeGoodbye.
	Close()
}

// Bare is a connection as a Channel.
type Bare struct{ *quicgo.Conn }

// Close implements Channel.
func (b Bare) Close() { _ = b.CloseWithError(CodeGoodbye, "") }

// Framing is how a datagram holds a packet.
type Framing uint8

// The framings.
const (
	// Tagged datagrams begin with a tag: see framing.go.
	Tagged Framing = iota
	// Plain datagrams are one packet each. An empty one is the goodbye.
	Plain
)

// A Carrier is a transport.Carrier that sends each packet as one datagram, or as two where the path is too small.
//
// Closing a QUIC connection discards the datagrams that have not left. So the goodbye is a datagram, which leaves
// behind the others, and the peer that reads it closes the connection. Should it be lost, Release closes the
// connection from this side.
type Carrier struct {
	conn    *quicgo.Conn
	channel Channel
	gate    *gate
	framing Framing
	framer  framer
}

// NewCarrier takes a connection that was made with Config, and its only channel.
func NewCarrier(conn *quicgo.Conn, channel Channel, framing Framing) *Carrier {
	return &Carrier{conn: conn, channel: channel, gate: conn.QlogTrace().(*gate), framing: framing}
}

// Start returns a client's link.
func (c *Carrier) Start() transport.Dialed {
	link := transport.NewLink(c.conn.RemoteAddr(), c)
	go func() { link.End(c.read(link)) }()
	return transport.Dialed{Link: link}
}

// Join starts a server's link, if the roster has room.
func (c *Carrier) Join(roster *transport.Roster) error {
	link, err := roster.Admit(c.conn.RemoteAddr(), c)
	if err != nil {
		return err
	}
	go func() { roster.Evict(link, c.read(link)) }()
	return nil
}

// AwaitRoom implements transport.Pacer.
func (c *Carrier) AwaitRoom(ctx context.Context) time.Duration {
	for c.gate.await(ctx) == probeDue {
		if c.framing == Plain {
			break // it has no probe, so a packet serves as one
		}
		c.send([]byte{tagWhole})
	}
	return c.gate.stale()
}

// Write never fails. A packet that is too long for the path is lost, and read reports the connection's end.
func (c *Carrier) Write(_ context.Context, packet []byte) error {
	if c.framing == Plain {
		c.send(packet)
		return nil
	}
	fits := c.send(c.framer.whole(packet))
	if !fits {
		first, second := c.framer.halves(packet)
		c.send(first)
		c.send(second)
	}
	return nil
}

// send reports whether quic-go took a datagram.
func (c *Carrier) send(datagram []byte) bool {
	err := c.channel.SendDatagram(datagram)
	if err != nil {
		return false
	}
	c.gate.queued.Add(1)
	return true
}

// Goodbye implements transport.Carrier.
func (c *Carrier) Goodbye(ctx context.Context) {
	goodbye := []byte{tagGoodbye}
	if c.framing == Plain {
		goodbye = nil
	}
	sent := c.send(goodbye)
	if sent {
		<-ctx.Done()
	}
}

// Release implements transport.Carrier.
func (c *Carrier) Release() { c.channel.Close() }

// read delivers packets until the link ends, and returns why it did.
func (c *Carrier) read(link *transport.Link) error {
	var joiner joiner
	for {
		datagram, err := c.channel.ReceiveDatagram(link.Context())
		switch {
		case err != nil:
			return Cause(err)
		case len(datagram) == 0, c.framing == Tagged && datagram[0] == tagGoodbye:
			return io.EOF
		case c.framing == Tagged:
			link.Deliver(joiner.add(datagram))
		default:
			link.Deliver(datagram)
		}
	}
}
