package udp

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"os"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/transport"
)

// resendAfter is how long a request or a move waits for its answer.
const resendAfter = 100 * time.Millisecond

// Dial connects to a Listener at addr. ctx bounds only the connecting. The link's Close waits a moment for
// its goodbye to leave, so the program may exit right after.
func Dial(ctx context.Context, addr string, o Options) (engine.Link, error) {
	timeout := transport.Timeout(o.Timeout)
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, transport.ErrTimeout)
	defer cancel()
	link, err := transport.DialHost(ctx, addr, func(ctx context.Context, server netip.AddrPort) (engine.Link, error) {
		return dial(ctx, server, timeout)
	})
	if err != nil {
		return nil, fmt.Errorf("connecting to %s over UDP: %w", addr, err)
	}
	return link, nil
}

func dial(ctx context.Context, server netip.AddrPort, timeout time.Duration) (engine.Link, error) {
	conn, err := transport.DialUDP(server)
	if err != nil {
		return nil, err
	}
	var random [4]byte
	rand.Read(random[:])
	c := &client{socket: conn, session: sessionID(binary.BigEndian.Uint32(random[:])), in: make([]byte, maxDatagram+1)}
	if err := c.handshake(ctx); err != nil {
		conn.Close()
		return nil, err
	}
	link := transport.NewLink(conn.RemoteAddr(), c)
	go func() { link.End(c.read(link, timeout)) }()
	return transport.Dialed{Link: link}, nil
}

// A client is the transport.Carrier of a dialed link, and its reader.
type client struct {
	socket  *net.UDPConn
	session sessionID
	opening cookie // the one that opened the session
	in, out []byte
}

func (c *client) handshake(ctx context.Context) error {
	var challenged time.Time
	for ctx.Err() == nil {
		if _, err := c.socket.Write(request(c.session, c.opening).appendTo(nil)); err != nil {
			return err
		}
		answer, err := c.next(time.Now().Add(resendAfter))
		switch {
		case errors.Is(err, os.ErrDeadlineExceeded):
		case err != nil:
			return err // most often the host's word that nothing listens there
		case answer.kind == kindChallenge && time.Since(challenged) > cookieLife/4:
			// Each repeated request brings another cookie. By keeping to one, the client knows which
			// opened the session.
			c.opening, challenged = cookie(answer.body), time.Now()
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
	var asked time.Time // when it last asked to move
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
		case f.kind == kindMoved && time.Since(asked) > resendAfter:
			asked = time.Now()
			c.send(move(c.session, c.opening, cookie{}).appendTo(nil))
		case f.kind == kindChallenge && !asked.IsZero():
			c.send(move(c.session, c.opening, cookie(f.body)).appendTo(nil))
		}
	}
}

// next returns the next frame of this session, valid until the following call.
func (c *client) next(deadline time.Time) (frame, error) {
	if err := c.socket.SetReadDeadline(deadline); err != nil {
		return frame{}, err
	}
	for {
		n, err := c.socket.Read(c.in)
		if err != nil {
			return frame{}, err
		}
		f, ok := parseFrame(c.in[:n])
		if ok && f.session == c.session {
			return f, nil
		}
	}
}

// send counts a datagram that the system refuses as lost: such errors come and go with routes and buffers,
// and a lasting one ends in a timeout.
func (c *client) send(datagram []byte) { _, _ = c.socket.Write(datagram) }

func (c *client) Write(_ context.Context, packet []byte) error {
	c.out = frame{kindData, c.session, packet}.appendTo(c.out[:0])
	c.send(c.out)
	return nil
}

func (c *client) Goodbye(context.Context) {
	c.out = frame{kindGoodbye, c.session, nil}.appendTo(c.out[:0])
	for range goodbyes {
		c.send(c.out)
	}
}

func (c *client) Release() { c.socket.Close() }
