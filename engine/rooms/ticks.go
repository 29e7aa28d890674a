package rooms

import (
	"cmp"
	"errors"
	"iter"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/internal/unit/opaque"
	"github.com/repwright/repwright/schema"
)

const (
	// settleLimit bounds the wait for acknowledgements when a room ends.
	settleLimit = 5 * time.Second
	// maxCatchUp is how far behind a room may fall and still hurry to catch up. After a longer stall it carries
	// on from where it is.
	maxCatchUp = 250 * time.Millisecond
)

// NewServer returns the room's server, which gets the clients that are admitted. It applies ServerOptions.
//
// When Run returns, each client is sent what it is owed, for five seconds at most, and OnDisconnect runs for it.
// Then the server is closed.
func (r *Room[P]) NewServer(s *schema.Schema, o engine.ServerOptions) (*engine.Server, error) {
	if r.server != nil {
		return nil, errors.New("the room has a server already")
	}
	server, err := engine.NewServer(s, r.ServerOptions(o))
	if err != nil {
		return nil, err
	}
	server.Listen(r)
	r.server, r.period = server, time.Second/time.Duration(s.TickRate())
	return server, nil
}

// ServerOptions is for a game that makes the room's server itself. The room takes over o's Timeout, and returns o
// with the host's Grace added to it, so that the engine waits for a client that can resume.
func (r *Room[P]) ServerOptions(o engine.ServerOptions) engine.ServerOptions {
	if o.Timeout >= 0 { // the engine refuses another
		r.timeout = cmp.Or(o.Timeout, unit.DefaultTimeout)
		o.Timeout = r.timeout + r.host.options.Grace
	}
	return o
}

// seatOf returns nil unless the connection's link came from this room's Accept.
func (r *Room[P]) seatOf(c *engine.Conn) *seat[P] {
	if c == nil {
		return nil
	}
	s, ok := opaque.Of[engine.Link](c).(*seat[P])
	if !ok || s.room != r {
		return nil
	}
	return s
}

// Player returns the identity that Login gave a connection. It is known from before the server's Accept, and stays
// known after the connection has ended. It is the zero value unless the connection's link is one that this room's
// Accept returned, so a game that makes its own server must not wrap those links.
func (r *Room[P]) Player(c *engine.Conn) (player P) {
	s := r.seatOf(c)
	if s == nil {
		return player
	}
	return s.admission.Player
}

// Reconnecting reports that a connection's link is broken or silent, and that its client may yet resume. It knows
// the same connections as Player.
func (r *Room[P]) Reconnecting(c *engine.Conn) bool {
	s := r.seatOf(c)
	return s != nil && s.reconnecting()
}

// Ticks runs the room's server at its schema's tick rate. The loop's body is the game's step: it runs after the
// clients' calls have, and what it writes is replicated when it ends.
//
// An empty room does not tick. The loop ends when the room has been empty for EmptyTimeout, or is empty and
// draining, or must stop. Call NewServer first.
func (r *Room[P]) Ticks() iter.Seq[time.Time] {
	if r.server == nil {
		panic("rooms: Ticks was called before NewServer")
	}
	return func(yield func(time.Time) bool) {
		next := time.Now()
		for goOn := true; goOn && r.awaitPlayers(); {
			now := time.Now()
			r.server.Receive(now)
			goOn = yield(now)
			r.server.Tick(now)
			if now.Sub(next) > maxCatchUp {
				next = now
			}
			next = next.Add(r.period)
			time.Sleep(time.Until(next))
		}
	}
}

// awaitPlayers blocks while the room is empty, and reports whether it goes on.
func (r *Room[P]) awaitPlayers() bool {
	h := r.host
	for r.occupied.Load() == 0 {
		select {
		case <-r.arrived:
			continue
		case <-h.draining.Done():
		case <-time.After(h.options.EmptyTimeout):
		}
		h.mu.Lock()
		over := len(r.seats) == 0 && (!r.kept || r.closing || r.Draining())
		r.closing = r.closing || over
		h.mu.Unlock()
		if over {
			return false
		}
	}
	return r.Context().Err() == nil
}

// settle closes each connection once it has what it is owed, and then the server.
func (r *Room[P]) settle(farewell string) {
	if r.server == nil {
		return
	}
	for deadline := time.Now().Add(settleLimit); time.Now().Before(deadline); time.Sleep(r.period) {
		for c := range r.server.Conns() {
			c.Close(farewell)
		}
		r.server.Tick(time.Now())
		if r.server.Settled() {
			break
		}
	}
	_ = r.server.Close() // its only listener is the room, whose Close cannot fail
}
