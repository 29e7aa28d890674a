package host

import (
	"net"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback/internal/link"
	"github.com/repwright/repwright/loopback/internal/scene"
)

// guest is a real link as the server sees it: counted, and impaired if the host says so.
type guest struct {
	engine.Link
	host  *Host
	conn  *engine.Conn
	place *scene.Place // nil until the server accepts it

	down, up *link.Path // nil unless it is impaired
	arrived  link.End
}

func (h *Host) welcome(l engine.Link) *guest {
	g := &guest{Link: l, host: h}
	g.conn = h.world.Server.Attach(g)
	return g
}

func (g *guest) sit(p *scene.Place) {
	g.place = p
	w := g.host.world
	if g.host.options.Impair {
		g.down = link.NewPath(w.Rate, w.Luck("link", p.Name, "down"))
		g.up = link.NewPath(w.Rate, w.Luck("link", p.Name, "up"))
	}
}

// RemoteAddr makes a guest an engine.NetworkLink, so that the server backs off under congestion.
func (g *guest) RemoteAddr() net.Addr {
	if network, ok := g.Link.(engine.NetworkLink); ok {
		return network.RemoteAddr()
	}
	return nil
}

func (g *guest) count(packet []byte, traffic *stage.Traffic) {
	if !g.host.settling() {
		traffic.Bytes += int64(len(packet))
		traffic.Packets++
	}
}

func (g *guest) Send(packet []byte) {
	if g.place != nil {
		g.count(packet, &g.place.Down)
	}
	if g.down == nil {
		g.Link.Send(packet)
		return
	}
	g.down.Send(g.host.tick, packet, g.place.Link)
}

// release sends the delayed packets that are due by a tick.
func (g *guest) release(tick unit.Tick) {
	if g.down != nil {
		g.down.Deliver(tick, g.Link.Send)
	}
}

func (g *guest) Receive() ([]byte, error) {
	for {
		packet, err := g.Link.Receive()
		if packet != nil && g.place != nil {
			g.count(packet, &g.place.Up)
		}
		if g.up == nil || err != nil {
			return packet, err
		}
		if packet == nil {
			g.up.Deliver(g.host.tick, g.arrived.Deliver)
			return g.arrived.Receive()
		}
		g.up.Send(max(g.host.tick-1, 0), packet, g.place.Link.Upward()) // the client sent it during the last tick
	}
}

// Close lets the goodbye overtake the delay.
func (g *guest) Close() error {
	g.release(g.host.tick + g.host.world.Rate.First(scene.SettleLimit))
	return g.Link.Close()
}
