// Package enginetest connects a server and clients on virtual time, for tests.
package enginetest

import (
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/memlink"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/schema"
)

// Rig is a server and its clients.
type Rig struct {
	T      testing.TB
	Schema *schema.Schema
	Server *engine.Server
	Peers  []*Peer
	// Seed seeds the lanes of the peers that are added from now on.
	Seed uint64
	// Wrap, if set, gives the link that the server gets in place of each new peer's own.
	Wrap func(engine.Link) engine.Link
	// Stalled stops the server from ticking, while time and the clients go on.
	Stalled bool

	ticks int
}

// Peer is one client, with both ends of its connection.
type Peer struct {
	Client   *engine.Client
	Conn     *engine.Conn
	Down, Up *Lane
	// Paused stops the client from being updated.
	Paused bool
}

// Parse loads a design, adding the `format` line.
func Parse(t testing.TB, design string) *schema.Schema {
	t.Helper()
	s, err := schema.Parse("design.yaml", []byte("format: 1\n"+design))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// New starts a server on a design, as for Parse.
func New(t testing.TB, design string, options engine.ServerOptions) *Rig {
	t.Helper()
	return On(t, Parse(t, design), options)
}

// On starts a server on a schema.
func On(t testing.TB, s *schema.Schema, options engine.ServerOptions) *Rig {
	t.Helper()
	server, err := engine.NewServer(s, options)
	if err != nil {
		t.Fatal(err)
	}
	return &Rig{T: t, Schema: s, Server: server}
}

// Now returns the virtual time.
func (r *Rig) Now() time.Time {
	second, part := r.ticks/r.Schema.TickRate(), r.ticks%r.Schema.TickRate()
	return time.Unix(int64(second), int64(part)*int64(time.Second)/int64(r.Schema.TickRate()))
}

// Dial adds a client of that schema, on perfect lanes. It has not said hello yet.
func (r *Rig) Dial(s *schema.Schema, options engine.ClientOptions) *Peer {
	r.T.Helper()
	now := func() time.Time { return time.Unix(0, 0).Add(time.Duration(r.ticks) * laneTick) }
	pipe := memlink.New(memlink.Options{Now: now, Seed: r.Seed<<16 + uint64(len(r.Peers))}).Pipe(memlink.Conditions{})
	p := &Peer{Down: &Lane{lane: pipe.Down}, Up: &Lane{lane: pipe.Up}}
	var link engine.Link = end{pipe.Server, p.Down}
	if r.Wrap != nil {
		link = r.Wrap(link)
	}
	p.Conn = r.Server.Attach(link)
	var err error
	if p.Client, err = engine.NewClient(s, end{pipe.Client, p.Up}, options); err != nil {
		r.T.Fatal(err)
	}
	r.Peers = append(r.Peers, p)
	return p
}

// Join adds a client and connects it, without a tick.
func (r *Rig) Join(options engine.ClientOptions) *Peer {
	r.T.Helper()
	p := r.Dial(r.Schema, options)
	p.Client.Send(r.Now())
	r.Server.Receive(r.Now())
	if err := p.Client.Receive(r.Now()); err != nil || !p.Client.Connected() {
		r.T.Fatalf("the client did not connect: %v", err)
	}
	return p
}

// Impair sets both of a peer's lanes.
func (p *Peer) Impair(delay, jitter int, loss float64) {
	for _, lane := range [...]*Lane{p.Down, p.Up} {
		lane.Delay, lane.Jitter, lane.Loss = delay, jitter, loss
	}
}

// Step runs that many ticks: the server's, and then an update of each client. Errors are left in Client.Err.
func (r *Rig) Step(ticks int) {
	for range ticks {
		now := r.Now()
		if !r.Stalled {
			r.Server.Tick(now)
		}
		for _, p := range r.Peers {
			if !p.Paused {
				_ = p.Client.Update(now)
			}
		}
		r.ticks++
	}
}

// Settle steps until everything that is due, both ways, is acknowledged on every connection that has not ended.
func (r *Rig) Settle() {
	r.T.Helper()
	const patience = 20_000
	for range patience {
		r.Step(1)
		settled := true
		for _, p := range r.Peers {
			if p.Conn.Err() == nil && !p.Paused {
				settled = settled && drive.ServerOf(r.Server).Settled(p.Conn.ID()) && drive.ClientOf(p.Client).Settled()
			}
		}
		if settled {
			return
		}
	}
	r.T.Fatalf("not settled after %d ticks", patience)
}
