package server

import (
	"time"

	"github.com/repwright/repwright/engine/internal/channel"
	"github.com/repwright/repwright/engine/internal/feed"
	"github.com/repwright/repwright/engine/internal/relevance"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/unit"
)

// refusalGrace is how long a refused client is still answered, in case the refusal is lost.
const refusalGrace = time.Second

// Conn is one client's connection.
type Conn struct {
	Port   channel.Port
	Viewer *world.Viewer
	Feed   *feed.Feed
	// End is why the connection ended or was refused; nil until then.
	End *wire.End
	// Joined reports that the client was accepted, though it may have gone since.
	Joined bool
	// Version is that of the client's schema. It is 0 if that has none, and on the first wire.
	Version model.Version
	// Front is the public handle.
	Front any

	server     *Server
	relevance  *relevance.Client
	started    bool // its clock is running
	silent     bool // the peer ended it, so it needs no goodbye
	answers    int  // hellos answered
	welcome    wire.Welcome
	describing *describing // nil unless the client is waiting for the description

	stage            stage
	closedAt         time.Duration
	callsBeforeClose int  // how many of its last tick's calls were made before it was closed
	final            bool // the server is closing, so it cannot linger

	calls  channel.Receiver
	limits limits

	mustAck  channel.Seq // its newest packet with reliable data
	ackDue   bool
	ackedAt  time.Duration
	sinceAck int // packets

	// When its link was last read to the end.
	calm   unit.Tick
	calmAt time.Duration
}

// Attach adds a connection that has yet to say hello. An adaptive one sends less while it is congested.
func (s *Server) Attach(link channel.Link, adaptive bool) *Conn {
	s.lastID++
	c := &Conn{Port: channel.Port{Link: link, Protocol: s.first}, Viewer: s.World.NewViewer(s.lastID), server: s}
	c.Viewer.Conn = c
	c.calls.MaxBytes = s.config.MaxPendingBytes
	c.Feed = feed.New(s.World, c.Viewer, &c.Port, channel.NewBudget(s.World.Layout.Design.TickRate, s.config.Budget, adaptive))
	c.relevance = relevance.NewClient(c.Viewer, c.Feed)
	s.conns = append(s.conns, c)
	return c
}
