package rooms

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/schema"
)

const (
	// attemptTimeout bounds one attempt to resume. A new one does better than a transport's own slower and
	// slower repeats.
	attemptTimeout = 3 * time.Second
	// attemptPause is the least time from the start of one attempt to the next.
	attemptPause = 500 * time.Millisecond
)

// A Link is a client's [engine.Link] to its room. When the transport's link breaks or goes silent, it opens
// another and resumes, for as long as the host's Grace allows. Like any link it is for one goroutine at a time.
type Link struct {
	room    string
	ticket  ticket
	connect connector

	current engine.Link // nil while it is broken
	broken  error       // why the last link or attempt failed
	heard   time.Time   // zero before the first Receive
	quiet   bool
	ended   error

	attempt     chan attempt // nil unless one is under way
	nextAttempt time.Time
	ctx         context.Context
	cancel      context.CancelFunc
}

// An attempt is the result of one try at resuming.
type attempt struct {
	link engine.Link
	err  error
}

func newLink(current engine.Link, room string, t ticket, connect connector) *Link {
	l := &Link{room: room, ticket: t, connect: connect, current: current}
	l.ctx, l.cancel = context.WithCancel(context.Background())
	return l
}

// Room returns the name of the room that the client was admitted to.
func (l *Link) Room() string { return l.room }

// Reconnecting reports that the link is trying to resume. The client keeps its objects meanwhile, and its
// reliable calls wait.
func (l *Link) Reconnecting() bool {
	return l.ticket.grace > 0 && l.ended == nil && (l.current == nil || l.quiet)
}

// ClientOptions returns o with its Timeout extended by the host's Grace, so that the engine waits while the link
// reconnects.
func (l *Link) ClientOptions(o engine.ClientOptions) engine.ClientOptions {
	if o.Timeout >= 0 { // the engine refuses another
		o.Timeout = cmp.Or(o.Timeout, unit.DefaultTimeout) + l.ticket.grace
	}
	return o
}

// NewClient is the usual way to play over this link. It is short for engine.NewClient(s, l, l.ClientOptions(o)). A
// game that wraps the link, for example to record it, makes that call itself.
func (l *Link) NewClient(s *schema.Schema, o engine.ClientOptions) (*engine.Client, error) {
	return engine.NewClient(s, l, l.ClientOptions(o))
}

// Send implements engine.Link.
func (l *Link) Send(packet []byte) {
	if l.current != nil {
		l.current.Send(packet)
	}
}

// Receive implements engine.Link.
func (l *Link) Receive() ([]byte, error) {
	now := time.Now()
	if l.heard.IsZero() {
		l.heard = now
	}
	for l.current != nil {
		packet, err := l.current.Receive()
		if err != nil {
			l.replace(nil)
			l.broken = err
		} else if packet == nil {
			break
		} else if !isMessage(packet) { // the others repeat the answer that opened this link
			l.heard, l.quiet = now, false
			if goodbyeIn(packet) != nil {
				l.ticket.grace = 0 // the connection is over, so there is nothing to resume
			}
			return packet, nil
		}
	}
	if l.ended == nil {
		l.mend(now)
	}
	return nil, l.ended
}

// mend takes the result of an attempt, and starts the next or gives up.
func (l *Link) mend(now time.Time) {
	select {
	case result := <-l.attempt:
		l.attempt = nil
		l.conclude(result, now)
	default:
	}
	silence := now.Sub(l.heard)
	l.quiet = silence > quietAfter
	switch {
	case l.ticket.grace == 0 && l.current == nil:
		l.ended = l.broken
	case !l.Reconnecting() || l.attempt != nil:
	case l.current == nil && silence > l.ticket.grace:
		l.ended = fmt.Errorf("could not resume within %v (%s): %w", l.ticket.grace, l.broken.Error(), os.ErrDeadlineExceeded)
	case !now.Before(l.nextAttempt):
		l.nextAttempt = now.Add(attemptPause)
		l.attempt = make(chan attempt)
		go l.resume(l.ticket.nextProof(), l.attempt)
	}
}

func (l *Link) conclude(result attempt, now time.Time) {
	refused, final := errors.AsType[*engine.DisconnectError](result.err)
	switch {
	case result.err == nil:
		l.replace(result.link)
		l.heard = now
	case final && refused.Reason != engine.ReasonFull:
		l.replace(nil)
		l.ended = fmt.Errorf("could not resume: %s", refused.Detail)
	default:
		l.broken = result.err
	}
}

func (l *Link) resume(proof []byte, results chan<- attempt) {
	ctx, cancel := context.WithTimeout(l.ctx, attemptTimeout)
	defer cancel()
	link, _, err := ask(ctx, l.connect, l.ticket.server, message{kind: kindResume, body: proof})
	select {
	case results <- attempt{link, err}:
	case <-l.ctx.Done():
		if err == nil {
			link.Close()
		}
	}
}

// replace closes the current link off the game's goroutine, since that may wait for a server that is not there.
func (l *Link) replace(next engine.Link) {
	if l.current != nil {
		go l.current.Close()
	}
	l.current = next
}

// Close implements engine.Link.
func (l *Link) Close() error {
	l.cancel()
	current := l.current
	l.current, l.ended = nil, cmp.Or(l.ended, net.ErrClosed)
	if current == nil {
		return nil
	}
	return current.Close()
}
