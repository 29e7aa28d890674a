package guarantees_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/repwright/repwright/engine"
)

// closers are the ways in which a server ends a connection.
var closers = map[string]func(*game[talker], *player[talker]){
	"Conn.Close": func(_ *game[talker], p *player[talker]) { p.Conn.Close("the match is over") },
	"Server.Close": func(g *game[talker], _ *player[talker]) {
		check(g.Server.Close())
		g.Stalled = true
	},
	"both": func(g *game[talker], p *player[talker]) {
		p.Conn.Close("the match is over")
		g.Step(1)
		check(g.Server.Close())
		g.Stalled = true
	},
}

func TestWhatWasDoneBeforeClosingArrives(t *testing.T) {
	for name, closer := range closers {
		for _, budget := range []engine.BitRate{0, 4000, 1_000_000} {
			t.Run(fmt.Sprint(name, " at ", budget), func(t *testing.T) {
				g := newGame[talker](t, "Talker", talkers)
				p, old := g.join(), g.class.Spawn(talker{})
				var got []string
				for _, call := range []string{"Tell", "Whisper", "Rumour"} {
					check(p.Handle(call, func(c engine.Call[talker], n int) { got = append(got, fmt.Sprint(call, n, c.Get())) }))
				}
				check(p.Handle("Speech", func(text string) { got = append(got, fmt.Sprint(len(text))) }))
				g.Settle()
				p.Impair(3, 0, 0)
				p.Conn.SetBudget(budget)

				fresh := g.class.Spawn(talker{Energy: 5}, engine.OwnedBy(p.Conn))
				check(old.Call("Speech", strings.Repeat("x", 50_000)))
				check(fresh.Call("Whisper", 1))
				check(fresh.Call("Tell", 2))
				check(fresh.Call("Rumour", 0))
				closer(g, p)
				g.Step(30)
				slices.Sort(got)
				equal(t, "the calls that ran", strings.Join(got, ", "), "50000, Rumour0 {5}, Tell2 {5}, Whisper1 {5}")
				wantReason(t, p.Client.Err(), engine.ReasonClosed)
				equal(t, "the calls dropped", g.Server.Stats().CallsDropped, 0)
			})
		}
	}
}

func TestTheLastWriteBeforeClosingArrivesButNoNewObject(t *testing.T) {
	for name, closer := range closers {
		t.Run(name, func(t *testing.T) {
			g := newGame[talker](t, "Talker", talkers)
			p, o := g.join(), g.class.Spawn(talker{})
			g.Settle()
			o.Edit().Energy = 3
			unseen := g.class.Spawn(talker{})
			closer(g, p)
			g.Step(5)
			equal(t, "the updates", p.updates[o.ID()], 1)
			equal(t, "the client having the new object", p.has(unseen), false)
		})
	}
}

func TestAClosedConnectionStillMendsItsCallsButIsGoneForTheGame(t *testing.T) {
	for seed := range uint64(20) {
		disconnects := 0
		g := newGameWith[talker](t, "Talker", talkers, engine.ServerOptions{OnDisconnect: func(*engine.Conn, error) { disconnects++ }})
		g.Seed = seed
		p, ran := g.join(), 0
		check(p.Handle("Tell", func(int) { ran++ }))
		p.Impair(2, 2, 0.3)
		o := g.class.Spawn(talker{}, engine.OwnedBy(p.Conn))
		for n := range 3000 {
			check(o.Call("Tell", n))
		}
		p.Conn.Close("the match is over")
		check(o.Call("Tell", -1))
		g.Step(1)
		if disconnects != 1 || o.Owner() != nil || g.Server.Stats().Clients != 0 || g.Server.Settled() {
			t.Fatalf("a tick after Close: %d disconnects, owner %v, %+v", disconnects, o.Owner(), g.Server.Stats())
		}
		for !g.Server.Settled() {
			g.Step(1)
		}
		equal(t, "the calls that ran", ran, 3000)
		equal(t, "the disconnects", disconnects, 1)
		equal(t, "the packets counted", g.Server.Stats().PacketsSent, p.Conn.Stats().PacketsSent)
	}
}

func TestClosingGivesUpOnADeafClientAndCountsWhatNeverLeft(t *testing.T) {
	g := newGame[talker](t, "Talker", talkers)
	p, o := g.join(), g.class.Spawn(talker{})
	g.Settle()
	p.Down.Loss = 1
	for n := range 1030 {
		check(o.Call("Tell", n))
	}
	p.Conn.Close("the match is over")
	g.Step(11 * 30)
	equal(t, "being settled", g.Server.Settled(), true)
	equal(t, "the calls dropped", g.Server.Stats().CallsDropped, 6)
}

func TestSettledWaitsForEveryAcknowledgement(t *testing.T) {
	g := newGame[talker](t, "Talker", talkers)
	p, o := g.join().listen("Tell"), g.class.Spawn(talker{})
	p.Impair(2, 1, 0.4)
	for i, step := range []struct {
		do   func()
		done func() bool
	}{
		{func() {}, func() bool { return p.has(o) }},
		{func() { o.Edit().Energy = 4 }, func() bool { return p.sees(t, o).Energy == 4 }},
		{func() { check(o.Call("Tell", 1)) }, func() bool { return slices.Contains(p.log, "Tell 1") }},
		{func() { o.Hide(p.Conn) }, func() bool { return !p.has(o) }},
		{func() { o.ResetVisibility(p.Conn) }, func() bool { return p.has(o) }},
		{o.Destroy, func() bool { return !p.has(o) }},
	} {
		step.do()
		for ticks := 0; !p.Conn.Settled() && ticks < 1000; ticks++ {
			g.Step(1)
		}
		if !step.done() || !g.Server.Settled() {
			t.Errorf("step %d arrived: %v; the server is settled: %v", i, step.done(), g.Server.Settled())
		}
	}
}

func TestObjectsThatEndAfterAClosingDoNotCutItsCallsOff(t *testing.T) {
	g := newGameWith[crate](t, "Crate", crates, engine.ServerOptions{MaxPendingBytes: 40_000})
	p, pings := g.join(), 0
	check(p.Handle("Ping", func() { pings++ }))
	g.Settle()
	p.Down.Loss = 1
	for wave := range 3 {
		for range 4 {
			check(g.class.Spawn(crate{Cargo: make([]byte, 8000)}).Call("Ping"))
		}
		if wave == 2 {
			check(p.Conn.Err())
			p.Conn.Close("the match is over")
		}
		g.Step(1)
		for o := range g.class.All() {
			o.Destroy()
		}
		g.Step(1)
	}
	p.Down.Loss = 0
	g.Step(200)
	equal(t, "the calls that ran", pings, 12)
}
