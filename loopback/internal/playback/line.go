package playback

import (
	"errors"
	"io"
	"math"
	"net"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/journal"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback/internal/link"
	"github.com/repwright/repwright/loopback/internal/scene"
)

// line is a captured connection.
type line struct {
	id                     unit.ConnID  // on the captured server
	conn                   *engine.Conn // nil until it is attached
	joined, left, detached bool
	place                  *scene.Place // nil unless it is seated
	end                    *link.End    // likewise: the server's end of the place's link
	warming                bool         // its next tick brings it up to date

	// What the game has set.
	budget unit.BitRate
	rate   float64
	demo   bool
	views  []journal.View
	values []value.Value

	history history
	calls   []clientCall

	// In an exact replay: what the next Receive reads, and the digest of this tick's packets.
	inbox   [][]byte
	failure error
	digest  journal.Digest
	sending bool
}

func (p *Player) line(id unit.ConnID) *line {
	if p.lines[id] == nil {
		p.lines[id] = &line{id: id, budget: p.source.Head.Server.Budget, values: defaults(p.Design.Client)}
	}
	return p.lines[id]
}

// attach gives a line a connection. Only an exact replay backs off under congestion: a simulated link does not
// answer to how much is sent.
func (p *Player) attach(l *line, networked bool) {
	if l.conn != nil {
		p.check(errors.New("a connection is attached twice"))
		return
	}
	own := &lineLink{player: p, line: l}
	if networked && p.exact {
		l.conn = p.Server.Attach(networkLink{own})
	} else {
		l.conn = p.Server.Attach(own)
	}
	own.conn, p.byConn[l.conn.ID()] = l.conn, l
	p.replay.diverged = p.replay.diverged || p.exact && l.conn.ID() != l.id
	if p.exact {
		p.seat(l, Listening)
	}
}

func (p *Player) changeLine(l *line, r *journal.Record) {
	switch {
	case r.Kind == journal.Closed && p.exact:
		p.markWrites(int(min(r.Count, math.MaxInt32))) // whether the connection gets one more tick depends on them
		l.conn.Close(r.Name)
	case r.Kind == journal.ViewsSet:
		views, err := journal.ReadViews(r.Data)
		p.check(err)
		l.views = views
		p.applyViews(l)
	case r.Kind == journal.BudgetSet:
		l.budget = unit.BitRate(r.Count)
		p.applyLimits(l)
	case r.Kind == journal.RateSet:
		l.rate = r.Number
		p.applyLimits(l)
	case r.Kind == journal.DemoSet:
		l.demo = r.Flag
		l.conn.SetDemo(l.demo)
		if l.place != nil {
			l.place.Demo = l.demo
		}
	case r.Kind == journal.ValueSet:
		p.setValue(l, r)
	case r.Kind == journal.Joined:
		l.joined = true
		if !p.exact && !p.skipping {
			p.seat(l, Joining)
		}
	case r.Kind == journal.Left:
		p.leave(l, r.Name)
	}
}

func (p *Player) setValue(l *line, r *journal.Record) {
	captured := p.source.design.Client
	if r.Index >= len(captured) {
		p.check(errors.New("it names a client value that the schema lacks"))
		return
	}
	values, err := journal.ReadFields(r.Data, captured[r.Index:][:1])
	matched := &p.match.Client.Links[r.Index]
	if p.check(err) && matched.Reader != nil {
		l.values[matched.Reader.Index] = matched.Convert(values[0])
		p.Side.SetClientValue(l.conn.ID(), matched.Reader, l.values[matched.Reader.Index])
	}
}

// leave keeps the line's end of its link, so that the server's last packets still count.
func (p *Player) leave(l *line, cause string) {
	if l.place != nil && l.place.Present() {
		p.Hooks.Leave(l.place)
	}
	l.conn.Close(cause)
	l.left = true
	delete(p.byConn, l.conn.ID())
}

// lineLink is the engine.Link of one of a line's connections. A line gets a second when a replay becomes a
// simulation.
type lineLink struct {
	player *Player
	line   *line
	conn   *engine.Conn
}

func (k *lineLink) Send(packet []byte) {
	p, l := k.player, k.line
	if l.conn != k.conn {
		return
	}
	if p.exact {
		if !l.sending {
			l.sending, p.replay.sending = true, append(p.replay.sending, l)
		}
		l.digest.Add(l.id, packet, p.Side.IsControl(packet))
	}
	if l.end != nil {
		l.end.Send(packet)
	}
}

func (k *lineLink) Receive() ([]byte, error) {
	l := k.line
	switch {
	case l.conn != k.conn:
		return nil, io.EOF
	case k.player.exact && len(l.inbox) > 0:
		packet := l.inbox[0]
		l.inbox = l.inbox[1:]
		if packet == nil {
			packet = []byte{} // an empty packet is not the end of the inbox
		}
		return packet, nil
	case k.player.exact:
		return nil, l.failure
	case l.left:
		return nil, io.EOF // its simulated client has gone, and acknowledges nothing more
	case l.end != nil:
		return l.end.Receive()
	}
	return nil, nil
}

func (*lineLink) Close() error { return nil }

// networkLink makes the server back off under congestion, as the captured one did.
type networkLink struct{ *lineLink }

func (networkLink) RemoteAddr() net.Addr { return nil }
