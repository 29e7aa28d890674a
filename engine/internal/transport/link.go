// Package transport is what the transports share: a link that stands between a tick, which may
// never wait, and a socket, which may.
//
//	engine ──Send──> queue ──> the link's goroutine ──> Carrier.Write
//	engine <─Receive─ queue <──Deliver── the transport's reader
//
// Listeners on a UDP socket of their own need no goroutine for each link: see package hub.
package transport

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"runtime"
	"sync/atomic"
	"time"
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

// ErrClosed tells the link's goroutine that this side ended the link, and owes the peer a goodbye.
var ErrClosed = fmt.Errorf("the link was closed: %w", net.ErrClosed)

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

// A Pacer is a Carrier that knows when a packet written now would only wait in a buffer further down.
type Pacer interface {
	// AwaitRoom blocks until a packet would leave promptly, or until ctx ends. It returns the age at which
	// the packets that waited meanwhile are no longer worth sending.
	AwaitRoom(ctx context.Context) (stale time.Duration)
}

// A Link is an engine.NetworkLink over a Carrier.
type Link struct {
	remote   net.Addr
	in, out  *Queue
	ctx      context.Context
	cancel   context.CancelFunc
	released chan struct{}

	closedAt atomic.Pointer[time.Time] // nil until Close
	pacing   context.Context           // ends at Close, since the last packets must not be held back
	hurry    context.CancelFunc
}

// NewLink starts a link. The transport feeds it through Deliver and End.
func NewLink(remote net.Addr, carrier Carrier) *Link {
	l := &Link{remote: remote, in: NewQueue(), out: NewQueue(), released: make(chan struct{})}
	l.ctx, l.cancel = context.WithCancel(context.Background())
	l.pacing, l.hurry = context.WithCancel(l.ctx)
	context.AfterFunc(l.ctx, func() {
		carrier.Release()
		close(l.released)
	})
	go l.write(carrier)
	return l
}

func (l *Link) write(carrier Carrier) {
	defer l.cancel()
	pacer, paced := carrier.(Pacer)
	for l.ctx.Err() == nil {
		stale := Stale
		if paced {
			stale = pacer.AwaitRoom(l.pacing)
		}
		next, err := l.nextFresh(stale)
		switch {
		case errors.Is(err, ErrClosed):
			carrier.Goodbye(l.ctx)
			return
		case err != nil:
			return
		case next == nil:
			<-l.out.ready
		default:
			if err := carrier.Write(l.ctx, next); err != nil {
				l.failWriting(err)
				return
			}
		}
	}
}

// nextFresh is Pop for the packets to write, less those that have waited longer than stale. Packets stop
// ageing at Close, because nothing newer will follow them.
func (l *Link) nextFresh(stale time.Duration) ([]byte, error) {
	now := time.Now()
	closedAt := l.closedAt.Load()
	if closedAt != nil {
		now = *closedAt
	}
	for {
		next, err := l.out.pop()
		if next.packet == nil || now.Sub(next.queued) <= stale {
			return next.packet, err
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
func (l *Link) Send(packet []byte) { l.out.pushAt(packet, time.Now()) }

// Receive implements engine.Link.
func (l *Link) Receive() ([]byte, error) { return l.in.Pop() }

// Close implements engine.Link. It returns at once, and the goodbye follows what is queued.
func (l *Link) Close() error {
	l.closedAt.CompareAndSwap(nil, new(time.Now()))
	l.in.End(ErrClosed)
	l.out.End(ErrClosed)
	l.hurry()
	time.AfterFunc(Linger, l.cancel)
	return nil
}

// RemoteAddr implements engine.NetworkLink.
func (l *Link) RemoteAddr() net.Addr { return l.remote }

// Deliver hands the engine a copy of a packet that has arrived.
func (l *Link) Deliver(packet []byte) { l.in.Push(packet) }

// End stops the link without a goodbye. The engine reads what was delivered, and then the cause.
func (l *Link) End(cause error) {
	l.in.End(cause)
	l.out.End(cause)
	l.cancel()
}

// Context is done once the link has no more use for its carrier.
func (l *Link) Context() context.Context { return l.ctx }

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
