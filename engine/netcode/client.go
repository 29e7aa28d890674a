package netcode

import (
	"context"
	"errors"
	"io"
	"net"
	"net/netip"
	"os"
	"slices"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/transport"
)

// A client makes the handshake, and is then the transport.Carrier of the link, and its reader.
type client struct {
	token  *token
	socket *net.UDPConn
	in     opener
	out    sealer
	buffer []byte
}

func newClient(t *token) *client {
	c := &client{token: t, buffer: make([]byte, maxDatagram+1)} // one more, so that a datagram cut short is too long
	c.out.cipher = newPacketCipher(t.toServer, t.ProtocolID)
	c.out.send = func(datagram []byte) { _, _ = c.socket.Write(datagram) } // one that the system refuses is lost
	return c
}

// connect tries one server for at most patience.
func (c *client) connect(ctx context.Context, server netip.AddrPort, patience time.Duration) (err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, transport.ErrTimeout)
	defer cancel()
	c.socket, err = transport.DialUDP(server)
	if err != nil {
		return err
	}
	c.in = opener{cipher: newPacketCipher(c.token.toClient, c.token.ProtocolID)}
	err = c.handshake(ctx)
	if err != nil {
		c.socket.Close()
	}
	return err
}

func (c *client) handshake(ctx context.Context) error {
	request := c.token.request()
	var challenge []byte
	var resend time.Time
	for ctx.Err() == nil {
		if !time.Now().Before(resend) {
			resend = time.Now().Add(resendAfter)
			if challenge == nil {
				c.out.send(request)
			} else {
				c.out.write(kindResponse, challenge)
			}
		}
		k, body, err := c.next(resend)
		switch {
		case errors.Is(err, os.ErrDeadlineExceeded):
		case err != nil:
			return err // most often the host's word that nothing listens there
		case k == kindDenied:
			return ErrFull
		case k == kindChallenge && challenge == nil:
			challenge, resend = slices.Clone(body), time.Time{}
		case k == kindKeepAlive && challenge != nil:
			return nil
		}
	}
	return context.Cause(ctx)
}

func (c *client) start() engine.Link {
	c.keepAlive() // it confirms the session
	link := transport.NewLink(c.socket.RemoteAddr(), c)
	go func() { link.End(c.read(link)) }()
	return transport.Dialed{Link: link}
}

func (c *client) keepAlive() { c.out.write(kindKeepAlive, make([]byte, keepAliveSize)) }

// read delivers packets until the link ends, and returns why it did. It also sends the keep-alives.
func (c *client) read(link *transport.Link) error {
	heard, written := time.Now(), c.out.count()
	for check := heard.Add(keepAliveAfter); ; {
		k, body, err := c.next(check)
		now := time.Now()
		switch {
		case errors.Is(err, net.ErrClosed):
			return err
		case err != nil:
			// The time to check, or an ICMP error, which anyone can forge.
		case k == kindPayload:
			heard = now
			link.Deliver(body)
		case k == kindKeepAlive:
			heard = now
		case k == kindDisconnect:
			return io.EOF
		}
		if now.Before(check) {
			continue
		}
		if now.Sub(heard) > c.token.timeout() {
			return transport.ErrTimeout
		}
		if c.out.count() == written {
			c.keepAlive()
		}
		check, written = now.Add(keepAliveAfter), c.out.count()
	}
}

// next returns the next packet that is authentic and new. Its body is valid until the following call.
func (c *client) next(deadline time.Time) (kind, []byte, error) {
	if err := c.socket.SetReadDeadline(deadline); err != nil {
		return 0, nil, err
	}
	for {
		n, err := c.socket.Read(c.buffer)
		if err != nil {
			return 0, nil, err
		}
		p, ok := parseSealed(c.buffer[:n])
		if !ok {
			continue
		}
		body, ok := c.in.open(p)
		if ok {
			return p.kind, body, nil
		}
	}
}

func (c *client) Write(_ context.Context, packet []byte) error {
	c.out.write(kindPayload, packet)
	return nil
}

func (c *client) Goodbye(context.Context) { c.out.disconnect() }

func (c *client) Release() { c.socket.Close() }
