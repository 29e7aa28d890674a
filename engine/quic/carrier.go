package quic

import (
	"context"
	"errors"
	"io"

	quicgo "github.com/quic-go/quic-go"

	"github.com/repwright/repwright/engine/internal/transport"
)

// carrier sends each packet as one datagram.
//
// Closing a QUIC connection discards the datagrams that have not left, and nothing tells when they have. So
// the goodbye is an empty datagram, which leaves behind the others, and the peer that reads it closes the
// connection. Should it be lost, Release closes the connection from this side.
type carrier struct{ conn *quicgo.Conn }

func (c carrier) Write(_ context.Context, packet []byte) error {
	err := c.conn.SendDatagram(packet) // blocks while the congestion window is full
	if errors.As(err, new(*quicgo.DatagramTooLargeError)) {
		return err
	}
	return nil // any other error is the connection's end, which read reports
}

func (c carrier) Goodbye(ctx context.Context) {
	if c.conn.SendDatagram(nil) == nil {
		<-ctx.Done()
	}
}

func (c carrier) Release() { _ = c.conn.CloseWithError(codeGoodbye, "") }

// read delivers packets until the link ends, and returns why it did.
func (c carrier) read(link *transport.Link) error {
	for {
		packet, err := c.conn.ReceiveDatagram(link.Context())
		if err != nil {
			return cause(err)
		}
		if len(packet) == 0 {
			return io.EOF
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
