// Package transport is what UDP, QUIC and WebSocket share: a link that stands between a tick, which may
// never wait, and a socket, which may.
//
//	engine ──Send──> queue ──> the link's goroutine ──> Carrier.Write
//	engine <─Receive─ queue <──Deliver── the transport's reader
package transport

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"runtime"
	"time"

	"github.com/repwright/repwright/internal/unit"
)

const (
	// Stale is how long a packet may wait to be written. Past it, the state is better sent afresh.
	Stale = 500 * time.Millisecond
	// Linger is how long a closed link goes on trying to deliver what was queued.
	Linger = time.Second
)

// Timeout returns how long a peer may be silent and connecting may take: the option, or else the default.
func Timeout(option time.Duration) time.Duration {
	if option > 0 {
		return option
	}
	return 15 * time.Second
}

// ErrTimeout ends a link whose peer went silent.
var ErrTimeout = fmt.Errorf("the peer does not answer: %w", os.ErrDeadlineExceeded)

// errClosed tells the link's goroutine that this side ended the link, and owes the peer a goodbye.
var errClosed = fmt.Errorf("the link was closed: %w", net.ErrClosed)

// A Carrier is one connection's way out. Write and Goodbye are called from one goroutine, and may block
// until ctx ends or Release is called.
type Carrier interface {
	// Write sends one packet. An error ends the link.
	Write(ctx context.Context, packet []byte) error
	// Goodbye tells the peer that the link has ended cleanly, behind the packets written so far.
	Goodbye(ctx context.Context)
	// Release frees the connection. It is called once.
	Release()
}

// A Link is an engine.NetworkLink over a Carrier.
type Link struct {
	remote   net.Addr
	in, out  *queue
	ctx      context.Context
	cancel   context.CancelFunc
	released chan struct{}
}

// NewLink starts a link. The transport feeds it through Deliver and End.
func NewLink(remote net.Addr, carrier Carrier) *Link {
	l := &Link{remote: remote, in: newQueue(), out: newQueue(), released: make(chan struct{})}
	l.ctx, l.cancel = context.WithCancel(context.Background())
	context.AfterFunc(l.ctx, func() {
		carrier.Release()
		close(l.released)
	})
	go l.write(carrier)
	return l
}

func (l *Link) write(carrier Carrier) {
	defer l.cancel()
	for l.ctx.Err() == nil {
		next, err := l.out.pop()
		switch {
		case errors.Is(err, errClosed):
			carrier.Goodbye(l.ctx)
			return
		case err != nil:
			return
		case next.packet == nil:
			<-l.out.ready
		case time.Since(next.queued) <= Stale:
			if err := carrier.Write(l.ctx, next.packet); err != nil {
				l.failWriting(err)
				return
			}
		}
	}
}

// failWriting leaves the reader time to finish. A write often fails because the peer has said goodbye, and
// its last packets and the true cause are then still on their way in.
func (l *Link) failWriting(cause error) {
	select {
	case <-l.ctx.Done():
	case <-time.After(Linger):
	}
	l.End(cause)
}

// Send implements engine.Link.
func (l *Link) Send(packet []byte) {
	if fits(packet) {
		l.out.push(packet, time.Now())
	}
}

// Receive implements engine.Link.
func (l *Link) Receive() ([]byte, error) {
	next, err := l.in.pop()
	return next.packet, err
}

// Close implements engine.Link. It returns at once, and the goodbye follows what is queued.
func (l *Link) Close() error {
	l.in.end(errClosed)
	l.out.end(errClosed)
	time.AfterFunc(Linger, l.cancel)
	return nil
}

// RemoteAddr implements engine.NetworkLink.
func (l *Link) RemoteAddr() net.Addr { return l.remote }

// Deliver hands the engine a copy of a packet that has arrived.
func (l *Link) Deliver(packet []byte) {
	if fits(packet) {
		l.in.push(packet, time.Time{})
	}
}

// End stops the link without a goodbye. The engine reads what was delivered, and then the cause.
func (l *Link) End(cause error) {
	l.in.end(cause)
	l.out.end(cause)
	l.cancel()
}

// Context is done once the link has no more use for its carrier.
func (l *Link) Context() context.Context { return l.ctx }

func fits(packet []byte) bool { return len(packet) > 0 && len(packet) <= unit.MaxPacket }

// Dialed is a client's link. A client often exits right after Close, so Close waits for the goodbye.
type Dialed struct{ *Link }

// Arrivals holds a token when Receive may have something new, for a client that has no frames of its own and
// would otherwise poll.
func (d Dialed) Arrivals() <-chan struct{} { return d.in.ready }

// Close implements engine.Link.
func (d Dialed) Close() error {
	if runtime.GOOS == "js" {
		return d.Link.Close() // to wait inside a browser's callback would stop its event loop
	}
	closeAll([]*Link{d.Link})
	return nil
}

// closeAll closes links, and waits a bounded time for their goodbyes to leave.
func closeAll(links []*Link) {
	for _, l := range links {
		l.Close()
	}
	deadline := time.After(2 * Linger)
	for _, l := range links {
		select {
		case <-l.released:
		case <-deadline:
			return
		}
	}
}
