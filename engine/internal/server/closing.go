package server

import (
	"slices"

	"github.com/repwright/repwright/engine/internal/channel"
	"github.com/repwright/repwright/engine/internal/wire"
)

// stage is how far a connection has got towards its end.
type stage uint8

const (
	open stage = iota
	// lastTick is a connection that the game has closed. It waits for one more tick, which addresses its calls.
	lastTick
	// lingering is a closed connection that is gone for the game, while its last calls are still delivered.
	lingering
	// dropped is a connection that the next Reap finishes.
	dropped
	finished
)

// Drop ends the connection as of the next Reap, with nothing more sent but a goodbye. The first cause stands.
func (c *Conn) Drop(end *wire.End) {
	if c.End == nil {
		c.End = end
	}
	if c.stage != finished {
		c.stage = dropped
	}
}

// Close ends the connection once the client has had the calls that were made before now.
func (c *Conn) Close(end *wire.End) {
	s := c.server
	switch {
	case c.stage != open:
	case c.Joined && (s.unticked() || c.Feed.OwesCalls()):
		c.End, c.stage, c.closedAt, c.callsBeforeClose = end, lastTick, s.now, len(s.calls)
		c.Feed.StartClosing()
	default:
		c.Drop(end)
	}
}

// unticked reports that the game has done something that no tick has replicated yet.
func (s *Server) unticked() bool { return len(s.calls) > 0 || s.World.Changed() }

// Close ends every connection at once. If a client is owed anything, one last tick sends it.
func (s *Server) Close(end *wire.End) {
	owed := false
	for _, c := range slices.Concat(s.conns, s.lingering) {
		c.Close(end)
		if c.stage == lastTick || c.stage == lingering {
			c.final, owed = true, true
		}
	}
	if owed {
		s.Tick(s.now)
	}
	s.Reap()
}

// afterTick moves a connection on, once its packets for a tick have been written.
func (c *Conn) afterTick() {
	s := c.server
	end := c.Feed.Failure(s.config.MaxPendingBytes)
	switch {
	case end != nil:
		c.Drop(end)
	case c.stage != lastTick && c.stage != lingering:
	case c.final || !c.Feed.OwesCalls():
		c.Drop(c.End)
	case c.stage == lastTick:
		c.stage = lingering
		c.Feed.Linger()
	}
}

// Reap tells the game of the connections that have ended, and finishes those that have nothing left to deliver.
func (s *Server) Reap() {
	var done []*Conn
	s.lingering = slices.DeleteFunc(s.lingering, func(c *Conn) bool {
		if c.stage == dropped {
			c.hangUp()
			done = append(done, c)
		}
		return c.stage == finished
	})
	for {
		// The game's callback may drop others, so look again after each.
		i := slices.IndexFunc(s.conns, func(c *Conn) bool { return c.stage == dropped || c.stage == lingering })
		if i < 0 {
			break
		}
		c := s.conns[i]
		s.conns = slices.Concat(s.conns[:i], s.conns[i+1:]) // a copy, since the game may be ranging over it
		if c.stage == lingering {
			s.lingering = append(s.lingering, c)
		} else {
			c.hangUp()
			done = append(done, c)
		}
		s.config.Ended(c, c.End)
		s.World.Leave(c.Viewer)
		s.tracker.Leave(c.Viewer)
	}
	// Newest first, since an object's watchers are in order of id and the last is the cheapest to remove.
	for _, c := range slices.Backward(done) {
		c.Feed.Close()
	}
}

// hangUp says goodbye, closes the link, and counts the calls that never left.
func (c *Conn) hangUp() {
	s := c.server
	if !c.silent {
		c.Port.SayGoodbye(c.End, s.World.Tick)
	}
	_ = c.Port.Link.Close() // the connection has its cause already, and there is nothing left to lose
	c.stage, c.calls, c.limits = finished, channel.Receiver{}, limits{}
	c.Port.Stats.CallsDropped += int64(c.Feed.UnsentCalls())
	s.config.Finished(c)
}

// Settled reports that the client has acknowledged everything that the game has done so far, or that nothing more
// will be sent to it.
func (c *Conn) Settled() bool {
	switch c.stage {
	case open:
		return !c.Joined || !c.server.unticked() && c.Viewer.Settled() && c.Feed.Settled()
	case lastTick, lingering, dropped:
		return false
	case finished:
	}
	return true
}

// Settled reports that every connection is.
func (s *Server) Settled() bool {
	return len(s.lingering) == 0 && !slices.ContainsFunc(s.conns, func(c *Conn) bool { return !c.Settled() })
}

// Lingering returns the connections that have ended for the game, and are still delivering calls.
func (s *Server) Lingering() []*Conn { return s.lingering }
