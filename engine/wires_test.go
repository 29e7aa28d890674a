package engine_test

import (
	"slices"
	"testing"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/enginetest"
	"github.com/repwright/repwright/engine/internal/wire"
)

const counters = "classes: {Counter: {fields: {count: int}}}\n"

type tally struct{ Count int }

// firstReleaseLink hides offers from a server, as one of the first release would refuse them, and counts them.
type firstReleaseLink struct {
	engine.Link
	offers int
}

func (l *firstReleaseLink) Receive() ([]byte, error) {
	for {
		packet, err := l.Link.Receive()
		if len(packet) == 0 || packet[0] != wire.KindOffer {
			return packet, err
		}
		l.offers++
	}
}

func TestAClientFallsBackToTheFirstWireBeforeAnOldServerDropsIt(t *testing.T) {
	for _, delay := range []int{0, 5, 60} {
		r := enginetest.New(t, counters, engine.ServerOptions{})
		var link *firstReleaseLink
		r.Wrap = func(inner engine.Link) engine.Link { link = &firstReleaseLink{Link: inner}; return link }
		p := r.Dial(r.Schema, engine.ClientOptions{})
		p.Impair(delay, 0, 0)
		r.Step(200)
		if p.Client.Wire() != 1 || p.Conn.Wire() != 1 || !p.Client.Synced() || link.offers == 0 || link.offers > 15 {
			t.Errorf("with a delay of %d ticks: wire %d after %d offers; %v", delay, p.Client.Wire(), link.offers, p.Client.Err())
		}
	}
}

// echoLink keeps what it sends.
type echoLink struct {
	engine.Link
	sent [][]byte
}

func (l *echoLink) Send(packet []byte) {
	l.sent = append(l.sent, slices.Clone(packet))
	l.Link.Send(packet)
}

// The short sequence goes round in 1,024 packets. At four packets a tick that is under ten seconds.
func TestTheShortSequenceSurvivesCopiesUpToTenSecondsOldAndManyPacketsInFlight(t *testing.T) {
	for _, c := range []struct{ objects, delay, ticks int }{{1500, 1, 500}, {4000, 40, 200}} {
		r := enginetest.New(t, counters, engine.ServerOptions{Budget: 100_000_000})
		var link *echoLink
		r.Wrap = func(inner engine.Link) engine.Link { link = &echoLink{Link: inner}; return link }
		p := r.Join(engine.ClientOptions{})
		p.Impair(c.delay, 0, 0.02)
		class, _ := engine.Bind[tally](r.Server, "Counter")
		mirror, _ := engine.Watch(p.Client, "Counter", engine.Hooks[tally]{})
		for range c.objects {
			class.Spawn(tally{})
		}
		truth := func(tick engine.Tick, id engine.ObjectID) int {
			return int(tick) * int(tick) * int(id) * 7919 % 1_000_003
		}
		var sentBy []int // by tick
		for tick := range c.ticks {
			for e := range class.All() {
				e.Edit().Count = truth(r.Server.NextTick(), e.ID())
			}
			r.Step(1)
			sentBy = append(sentBy, len(link.sent))
			for _, age := range []int{200, 1023, 1024} {
				if len(link.sent)-age >= sentBy[max(0, tick-299)] {
					p.Down.Inject(link.sent[len(link.sent)-age])
				}
			}
			for proxy := range mirror.All() {
				if got, want := proxy.Get().Count, truth(proxy.StateTick(), proxy.ID()); got != want {
					t.Fatalf("%+v: a copy of tick %d holds %d, want %d", c, proxy.StateTick(), got, want)
				}
			}
		}
		r.Settle()
		if p.Client.Err() != nil || mirror.Len() != c.objects || len(link.sent) < 1100 {
			t.Errorf("%+v: %d objects after %d packets; %v", c, mirror.Len(), len(link.sent), p.Client.Err())
		}
	}
}
