package transport_test

import (
	"errors"
	"flag"
	"strings"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/schema"
)

var (
	crowd = flag.Int("clients", 6, "how many clients go through the relay")
	spell = flag.Duration("for", 500*time.Millisecond, "how long state keeps changing behind the relay")
)

const design = `
format: 1
tick_rate: 100
classes:
  Counter:
    fields:
      count: int
      notes: {type: string, max: 4000}
`

type counter struct {
	Count int
	Notes string
}

// A world is a real server on a rig's listener, and its clients, driven in real time by one goroutine.
type world struct {
	*rig
	server  *engine.Server
	counter *engine.Entity[counter]
	clients []*peer
	left    []error
}

type peer struct {
	*engine.Client
	counters *engine.Mirror[counter]
}

func newWorld(r *rig, timeout time.Duration) *world {
	w := &world{rig: r}
	s, err := schema.Parse("design", []byte(design))
	check(r.t, err)
	w.server, err = engine.NewServer(s, engine.ServerOptions{
		Timeout: timeout,
		Accept: func(_ *engine.Conn, token []byte) error {
			if string(token) != "ticket" {
				return errors.New("no ticket")
			}
			return nil
		},
		OnDisconnect: func(_ *engine.Conn, cause error) { w.left = append(w.left, cause) },
	})
	check(r.t, err)
	w.server.Listen(r.listener)
	counters, err := engine.Bind[counter](w.server, "Counter")
	check(r.t, err)
	w.counter = counters.Spawn(counter{Notes: strings.Repeat("more than one packet ", 150)})
	return w
}

func (w *world) join(link engine.Link, design, token string) *peer {
	s, err := schema.Parse("design", []byte(design))
	check(w.t, err)
	client, err := engine.NewClient(s, link, engine.ClientOptions{Token: []byte(token), Timeout: patience})
	check(w.t, err)
	counters, err := engine.Watch(client, "Counter", engine.Hooks[counter]{})
	check(w.t, err)
	w.clients = append(w.clients, &peer{client, counters})
	return w.clients[len(w.clients)-1]
}

func (w *world) tick() {
	time.Sleep(10 * time.Millisecond)
	for _, c := range w.clients {
		_ = c.Update(time.Now()) // tests read Err
	}
	w.server.Tick(time.Now())
}

func (w *world) tickUntil(what string, done func() bool) {
	w.t.Helper()
	await(w.t, what, func() bool {
		w.tick()
		return done()
	})
}

func (w *world) converged() bool {
	for _, c := range w.clients {
		if copied := c.counters.Find(w.counter.ID()); copied == nil || copied.Get() != w.counter.Get() {
			return false
		}
	}
	return true
}

func expectEnd(t *testing.T, err error, reason engine.DisconnectReason, detail string) {
	t.Helper()
	if end, ok := errors.AsType[*engine.DisconnectError](err); !ok || end.Reason != reason || !strings.Contains(end.Detail, detail) {
		t.Errorf("ended with %v; want %v and %q", err, reason, detail)
	}
}

func TestClientsConvergeThroughARelayThatDropsAndReorders(t *testing.T) {
	onEachTransport(t, limits{}, func(t *testing.T, r *rig) {
		relay := r.behindRelay(0.05)
		w := newWorld(r, patience)
		for range *crowd {
			w.join(r.open(relay.addr), design, "ticket")
			w.tick() // or a crowd's first would time out while its last is dialing
		}
		for start := time.Now(); time.Since(start) < *spell; w.tick() {
			w.counter.Edit().Count++
		}
		w.tickUntil("convergence", w.converged)
	})
}

func TestEveryEndReachesTheClientWithItsReason(t *testing.T) {
	onEachTransport(t, limits{}, func(t *testing.T, r *rig) {
		w := newWorld(r, patience)
		guest := w.join(r.open(r.addr()), design, "ticket")
		gatecrasher := w.join(r.open(r.addr()), design, "")
		outdated := w.join(r.open(r.addr()), strings.Replace(design, "4000", "40", 1), "ticket")
		w.tickUntil("the handshakes", func() bool { return guest.Synced() && gatecrasher.Err() != nil && outdated.Err() != nil })
		expectEnd(t, gatecrasher.Err(), engine.ReasonRefused, "no ticket")
		expectEnd(t, outdated.Err(), engine.ReasonSchema, "Counter")

		check(t, w.server.Close())
		await(t, "the goodbye", func() bool { return guest.Update(time.Now()) != nil })
		expectEnd(t, guest.Err(), engine.ReasonClosed, "shut down")
	})
}

func TestAClientThatVanishesTimesOutAndCanJoinAgain(t *testing.T) {
	onEachTransport(t, limits{}, func(t *testing.T, r *rig) {
		relay := r.behindRelay(0)
		w := newWorld(r, 2*time.Second)
		w.join(r.open(relay.addr), design, "ticket")
		w.tickUntil("the first join", w.converged)
		relay.cut.Store(true)
		w.clients = nil
		w.tickUntil("the timeout", func() bool { return len(w.left) > 0 })
		expectEnd(t, w.left[0], engine.ReasonTimeout, "")
		relay.cut.Store(false)

		w.counter.Edit().Count++
		w.join(r.open(relay.addr), design, "ticket")
		w.tickUntil("the second join", w.converged)
	})
}
