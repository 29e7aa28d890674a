package quic

import (
	"context"
	"errors"
	"io"
	"time"

	quicgo "github.com/quic-go/quic-go"

	"github.com/repwright/repwright/engine/internal/transport"
)

// carrier sends each packet as one datagram, or as two where the path is too small.
//
// Closing a QUIC connection discards the datagrams that have not left. So the goodbye is an empty datagram,
// which leaves behind the others, and the peer that reads it closes the connection. Should it be lost,
// Release closes the connection from this side.
type carrier struct {
	conn   *quicgo.Conn
	gate   *gate
	framed bool // the peer speaks framedProtocol
	framer framer
}

func newCarrier(conn *quicgo.Conn) *carrier {
	framed := conn.ConnectionState().TLS.NegotiatedProtocol == framedProtocol
	return &carrier{conn: conn, gate: conn.QlogTrace().(*gate), framed: framed}
}

// AwaitRoom implements transport.Pacer.
func (c *carrier) AwaitRoom(ctx context.Context) time.Duration {
	for c.gate.await(ctx) == probeDue {
		if !c.framed {
			break // there is no probe in its protocol, so a packet serves as one
		}
		c.send([]byte{tagWhole})
	}
	return c.gate.stale()
}

// Write never fails. A packet that is too long for the path is lost, and read reports the connection's end.
func (c *carrier) Write(_ context.Context, packet []byte) error {
	if !c.framed {
		c.send(packet)
		return nil
	}
	if !c.send(c.framer.whole(packet)) {
		first, second := c.framer.halves(packet)
		c.send(first)
		c.send(second)
	}
	return nil
}

// send reports whether quic-go took a datagram.
func (c *carrier) send(datagram []byte) bool {
	if c.conn.SendDatagram(datagram) != nil {
		return false
	}
	c.gate.queued.Add(1)
	return true
}

func (c *carrier) Goodbye(ctx context.Context) {
	if c.send(nil) {
		<-ctx.Done()
	}
}

func (c *carrier) Release() { _ = c.conn.CloseWithError(codeGoodbye, "") }

// read delivers packets until the link ends, and returns why it did.
func (c *carrier) read(link *transport.Link) error {
	var joiner joiner
	for {
		packet, err := c.conn.ReceiveDatagram(link.Context())
		if err != nil {
			return cause(err)
		}
		if len(packet) == 0 {
			return io.EOF
		}
		if c.framed {
			packet = joiner.add(packet)
		}
		link.Deliver(packet)
	}
}

// cause puts the ends that every transport has into their common terms.
func cause(err error) error {
	if closed, ok := errors.AsType[*quicgo.ApplicationError](err); ok {
		switch closed.ErrorCode {
		case codeGoodbye:
			return io.EOF
		case codeFull:
			return ErrFull
		}
	}
	if failed, ok := errors.AsType[*quicgo.TransportError](err); ok && failed.ErrorCode == quicgo.ConnectionRefused {
		return ErrFull
	}
	if errors.As(err, new(*quicgo.IdleTimeoutError)) || errors.As(err, new(*quicgo.HandshakeTimeoutError)) {
		return transport.ErrTimeout
	}
	return err
}
