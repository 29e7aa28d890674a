package engine

import (
	"math"
	"net"

	"github.com/repwright/repwright/engine/internal/server"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit/opaque"
)

// Conn is one client, as the server sees it. Once it has ended, changing it does nothing.
type Conn struct {
	connHandle
	server  *Server
	core    *server.Conn
	cameras []world.Camera
	journal connJournal
}

// connHandle carries the link that the connection was attached with. Package rooms finds its seat by it.
type connHandle = opaque.Handle[Link]

func connOf(core *server.Conn) *Conn {
	if core == nil {
		return nil
	}
	return core.Front.(*Conn)
}

// Wire returns the wire that the client speaks.
func (c *Conn) Wire() Wire { return Wire(c.core.Port.Protocol.Number) }

// SchemaVersion returns the `version` of the client's schema. It is 0 if that has none, and on wire 1.
func (c *Conn) SchemaVersion() int { return int(c.core.Version) }

// ID returns the connection's id.
func (c *Conn) ID() ConnID { return c.core.Viewer.ID }

// SetName gives the client the name that captures and metrics show, in place of "client" and its id. To the tools,
// a player who comes back under the same name is the same client. The name is not sent to any client.
func (c *Conn) SetName(name string) {
	if c.core.End == nil {
		dynamicServer{c.server}.NameClient(c.ID(), name, "")
	}
}

// Connected reports that the client has been accepted, and has not gone.
func (c *Conn) Connected() bool { return c.core.Joined && c.core.End == nil }

// Err returns a *DisconnectError once the connection has ended or been refused, and nil until then.
func (c *Conn) Err() error { return endError(c.core.End) }

// RemoteAddr returns the client's address, or nil if its link is no NetworkLink.
func (c *Conn) RemoteAddr() net.Addr {
	if link, ok := c.core.Port.Link.(NetworkLink); ok {
		return link.RemoteAddr()
	}
	return nil
}

// Stats returns the connection's counters, round-trip time and loss.
func (c *Conn) Stats() LinkStats { return linkStats(&c.core.Port.Stats) }

// Settled reports that the client has acknowledged all that the game has done so far: states, removals and reliable
// calls. After Close it reports that the goodbye has been sent.
func (c *Conn) Settled() bool { return c.core.Settled() }

// Close ends the connection, and OnDisconnect runs by the end of the next Tick. That tick sends the calls that were
// made before Close, and the last changes to the objects that the client has. Later ticks repeat what was lost of the
// reliable calls, for the server's Timeout at most. Then the client is shown the reason.
func (c *Conn) Close(reason string) {
	c.core.Close(&wire.End{Reason: wire.Closed, Detail: reason})
	c.server.journal.closed(c, reason)
}

// A View is a place that a client looks from: a camera, which says nothing of who the client is.
type View struct{ camera world.Camera }

// ViewFrom returns a view that goes where an object does, and ends with it. That object is relevant to the client.
func ViewFrom(o *Object) View { return View{world.Camera{Object: o.core}} }

// ViewAt returns a view from a point. A zero direction looks along +x.
func ViewAt(position, direction Vec3) View {
	return View{world.Camera{Position: position.point(), Direction: direction.point()}}
}

// Zoomed returns the view with a magnification, as through a scope. Fields with `accuracy` are then as right as if
// everything were that many times nearer. Relevance and priority do not change. A zoom that is not above 0 counts as 1.
func (v View) Zoomed(zoom float64) View {
	v.camera.Zoom = 0
	if zoom > 0 {
		v.camera.Zoom = zoom
	}
	return v
}

// SetViews replaces the client's views. Moving a point view on every tick is cheap. Objects with `sight` that the
// client owns are views besides these.
func (c *Conn) SetViews(views ...View) {
	if c.core.End != nil {
		return
	}
	c.cameras = c.cameras[:0]
	for _, view := range views {
		c.cameras = append(c.cameras, view.camera)
	}
	c.core.Viewer.SetCameras(c.cameras)
	c.server.journal.viewsSet(c)
}

// SetBudget sets the most that is sent to the client in any second, give or take one packet.
func (c *Conn) SetBudget(budget BitRate) {
	c.core.Feed.Budget.SetRate(max(budget, 0))
	c.server.journal.budgetSet(c, budget)
}

// Budget returns the budget in force: less than the one that was set while a NetworkLink is congested.
func (c *Conn) Budget() BitRate { return c.core.Feed.Budget.Rate() }

// SetRate limits the packets a second. Zero, the default, sends as many on each tick as the budget allows.
// A tick with a long update may send two packets too many, and later ticks make up for that.
func (c *Conn) SetRate(packetsPerSecond float64) {
	if !(packetsPerSecond > 0) || math.IsInf(packetsPerSecond, 1) {
		packetsPerSecond = 0
	}
	c.core.Feed.Budget.SetPackets(packetsPerSecond)
	c.server.journal.rateSet(c, packetsPerSecond)
}

// SetDemo says whether the client is a recorder: `net.demo`.
func (c *Conn) SetDemo(demo bool) {
	v := c.core.Viewer
	if v.Demo != demo {
		v.Demo, v.Changed = demo, true
		c.server.journal.demoSet(c)
	}
}

// setValue sets one of the `client` values, and keeps next.
func (c *Conn) setValue(field *model.Field, next value.Value) {
	v := c.core.Viewer
	if next.Go() != nil || !value.Equal(v.Values[field.Index], next) {
		v.Values[field.Index], v.Changed = next, true
		c.server.journal.valueSet(c, field)
	}
}
