package udp

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/transport"
)

// resendAfter is how long a request waits for its answer.
const resendAfter = 100 * time.Millisecond

// Dial connects to a Listener at addr. ctx bounds only the connecting. The link's Close waits a moment for
// its goodbye to leave, so the program may exit right after.
func Dial(ctx context.Context, addr string, o Options) (engine.Link, error) {
	timeout := transport.Timeout(o.Timeout)
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, transport.ErrTimeout)
	defer cancel()
	conn, err := new(net.Dialer).DialContext(ctx, "udp", addr)
	if err != nil {
		return nil, err
	}
	var random [4]byte
	rand.Read(random[:])
	c := &client{
		socket:  conn.(*net.UDPConn),
		session: sessionID(binary.BigEndian.Uint32(random[:])),
		buffer:  make([]byte, maxDatagram+1),
	}
	_ = c.socket.SetReadBuffer(socketBuffer) // a smaller one only loses more of a burst
	if err := c.handshake(ctx); err != nil {
		conn.Close()
		return nil, fmt.Errorf("connecting to %s over UDP: %w", addr, err)
	}
	link := transport.NewLink(conn.RemoteAddr(), &carrier{
		session: c.session,
		send:    func(datagram []byte) { _, _ = conn.Write(datagram) }, // see carrier
		release: func() { conn.Close() },
	})
	go func() { link.End(c.read(link, timeout)) }()
	return transport.Dialed{Link: link}, nil
}

type client struct {
	socket  *net.UDPConn
	session sessionID
	buffer  []byte
}

func (c *client) handshake(ctx context.Context) error {
	var proof cookie
	for ctx.Err() == nil {
		if _, err := c.socket.Write(request(c.session, proof).appendTo(nil)); err != nil {
			return err
		}
		answer, err := c.next(time.Now().Add(resendAfter))
		switch {
		case errors.Is(err, os.ErrDeadlineExceeded):
		case err != nil:
			return err // most often the host's word that nothing listens there
		case answer.kind == kindChallenge:
			proof = cookie(answer.body)
		case answer.kind == kindFull:
			return ErrFull
		case answer.kind == kindAccept:
			return nil
		}
	}
	return context.Cause(ctx)
}

// read delivers packets until the link ends, and returns why it did.
func (c *client) read(link *transport.Link, timeout time.Duration) error {
	for deadline := time.Now().Add(timeout); ; {
		f, err := c.next(deadline)
		switch {
		case errors.Is(err, os.ErrDeadlineExceeded):
			return transport.ErrTimeout
		case errors.Is(err, net.ErrClosed):
			return err
		case err != nil:
			// An ICMP error. It names no session, and may have overtaken the server's goodbye.
		case f.kind == kindData:
			link.Deliver(f.body)
			deadline = time.Now().Add(timeout)
		case f.kind == kindGoodbye:
			return io.EOF
		}
	}
}

// next returns the next frame of this session, valid until the following call.
func (c *client) next(deadline time.Time) (frame, error) {
	if err := c.socket.SetReadDeadline(deadline); err != nil {
		return frame{}, err
	}
	for {
		n, err := c.socket.Read(c.buffer)
		if err != nil {
			return frame{}, err
		}
		if f, ok := parseFrame(c.buffer[:n]); ok && f.session == c.session {
			return f, nil
		}
	}
}
