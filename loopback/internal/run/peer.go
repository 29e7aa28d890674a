package run

import (
	"cmp"
	"io"
	"slices"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback/internal/link"
	"github.com/repwright/repwright/loopback/internal/naming"
	"github.com/repwright/repwright/loopback/internal/scene"
)

// maxGreetings bounds the round trips of a handshake over a perfect link.
const maxGreetings = 4

// peer is a client and its link.
type peer struct {
	*scene.Place
	ways    [2]direction
	link    engine.Link // the client's
	shipped *shipped    // nil if it runs the server's schema
	leaving bool        // the user removed it

	// A client that stands in for a captured one in mid-game is warming until it has been sent its world. Those
	// packets do not count, and the objects that were known at its place before are not reported again.
	warming bool
	known   map[unit.ObjectID]bool
}

// serverEnd is the server's end of a peer's link.
type serverEnd struct {
	*link.End
	peer *peer
}

// Receive ends the link once the client has left, so that the server does not wait for it to acknowledge anything.
func (e serverEnd) Receive() ([]byte, error) {
	if e.peer.Presence == stage.Left {
		return nil, io.EOF
	}
	return e.End.Receive()
}

func (r *Run) addPeer(place *scene.Place) {
	p := &peer{Place: place}
	p.Schema = cmp.Or(r.config.Shipped[p.Group], r.config.Schema)
	p.link = &p.ways[up].from
	r.resetLink(p)
	r.peers = append(r.peers, p)
}

func (r *Run) resetLink(p *peer) {
	for way, name := range [...]string{down: "down", up: "up"} {
		p.ways[way] = direction{path: link.NewPath(r.world.Rate, r.world.Luck("link", p.Name, name))}
	}
}

// greet connects the clients that join at 0s, over links that are perfect for the occasion.
func (r *Run) greet() {
	for _, p := range r.peers {
		if p.Join == 0 && !p.leaving {
			r.join(p)
		}
	}
	for round := 0; round < maxGreetings && r.greeting(round); round++ {
		r.sayHello()
		r.dispatch(down, true)
		r.feedClients()
		r.updatePresence()
		if r.kept != nil {
			r.kept.greetings++
		}
	}
}

// sayHello has the clients that are joining send, and the server read that at once.
func (r *Run) sayHello() {
	for _, p := range r.peers {
		if p.Presence == stage.Joining && p.Engine != nil {
			p.Engine.Send(r.now())
		}
	}
	r.dispatch(up, true)
	r.feedServer()
}

func (r *Run) greeting(round int) bool {
	if r.replay != nil {
		return round < r.replay.greetings
	}
	return slices.ContainsFunc(r.peers, func(p *peer) bool { return p.Presence == stage.Joining })
}

// admit lets clients join and leave as their times come.
func (r *Run) admit() {
	due := func(at unit.Tick) bool { return at <= r.tick }
	for _, p := range r.peers {
		leaves := p.leaving || p.Leave > 0 && due(r.world.Rate.First(p.Leave))
		switch {
		case leaves && p.Present():
			r.leave(p)
		case leaves && p.Presence == stage.Expected:
			r.setPresence(p, stage.Left)
		case p.Presence == stage.Expected && due(r.world.Rate.First(p.Join)):
			r.join(p)
		}
	}
}

func (r *Run) join(p *peer) {
	if r.connectClient(p, r.config.Wire) {
		r.actor.Seat(p.Place, r.world.Server.Attach(serverEnd{&p.ways[down].from, p}))
		r.seated(p)
	}
}

// connectClient makes a peer's client, and reports whether that worked.
func (r *Run) connectClient(p *peer, wire engine.Wire) bool {
	if r.err != nil {
		return false
	}
	if r.sockets != nil {
		if p.ways[down].leg, p.ways[up].leg, r.err = r.sockets.Connect(); r.err != nil {
			return false
		}
	}
	if r.replay == nil {
		options := engine.ClientOptions{Serializers: r.config.Serializers, Timeout: timeout, Wire: wire}
		if p.Schema != r.config.Schema {
			r.err = r.connectShipped(p, options)
			return r.err == nil
		}
		if p.Engine, r.err = engine.NewClient(r.config.Schema, p.link, options); r.err != nil {
			return false
		}
		p.Side = drive.ClientOf(p.Engine)
	}
	return true
}

// seated runs once a peer has its connection.
func (r *Run) seated(p *peer) {
	if r.capture != nil {
		naming.Client(r.world, p.Place)
	}
	r.byConn[p.Conn.ID()], p.Presence = p, stage.Joining
	r.hook(p)
	r.setPresence(p, stage.Joining)
}

// leave closes both sides, since the link may well lose the client's goodbye.
func (r *Run) leave(p *peer) {
	if p.Engine != nil {
		_ = p.Engine.Close() // only an interceptor can fail, and it keeps its own error
	}
	p.Conn.Close("left")
	r.setPresence(p, stage.Left)
	r.actor.ReleaseCalls(p.Place)
}

func (r *Run) updatePresence() {
	for _, p := range r.peers {
		switch {
		case !p.Present():
		case p.Conn.Err() != nil:
			p.Err = p.Conn.Err()
			r.setPresence(p, stage.Dropped)
		case p.Err != nil:
			p.Conn.Close("the client gave up")
			r.setPresence(p, stage.Dropped)
		case p.Presence == stage.Joining && p.Conn.Connected() && (p.Engine == nil || p.Engine.Connected()):
			r.setPresence(p, stage.Connected)
		}
	}
}

func (r *Run) setPresence(p *peer, presence stage.Presence) {
	p.Presence = presence
	for _, observer := range r.observers {
		if observer.Presence != nil {
			observer.Presence(&p.Client)
		}
	}
}

// hook attaches to both sides of a connection as much as its detail and the observers call for.
func (r *Run) hook(p *peer) {
	if !p.Present() || p.Side == nil {
		return
	}
	if r.watchesEvents() {
		p.Side.OnEvent(func(event drive.Event) { r.reportEvent(p, event) })
		if p.shipped != nil {
			p.shipped.Client.OnEvent(func(event drive.Event) { r.reportSeen(p, event) })
		}
	}
	if p.Detail == trace.Off {
		r.world.Side.Trace(p.Conn.ID(), nil)
		p.Side.Trace(nil)
		return
	}
	p.Side.Trace(&trace.Hooks{Detail: p.Detail, Packet: p.ways[up].keepSpans})
	r.world.Side.Trace(p.Conn.ID(), &trace.Hooks{
		Detail: p.Detail,
		Packet: p.ways[down].keepSpans,
		Relevance: func(object unit.ObjectID, relevant bool, step trace.Step) {
			r.reportRelevance(p, object, relevant, step)
		},
		Queue: func(tick unit.Tick, queue []trace.Queued) { r.reportQueue(p, tick, queue) },
	})
}
