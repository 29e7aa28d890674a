package behaviour

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/schema"
)

type thing struct {
	X       float64
	Alive   bool
	Target  engine.ObjectID
	Friends []engine.ObjectID
	Trail   []float64
}

// mailbox is an engine.Link whose packets are moved by hand.
type mailbox struct{ arrived, sent [][]byte }

func (m *mailbox) Send(packet []byte) { m.sent = append(m.sent, slices.Clone(packet)) }
func (m *mailbox) Close() error       { return nil }

func (m *mailbox) Receive() (packet []byte, _ error) {
	if len(m.arrived) > 0 {
		packet, m.arrived = m.arrived[0], m.arrived[1:]
	}
	return packet, nil
}

// goClient is the twin of testdata/driver.mjs.
type goClient struct {
	t      *testing.T
	link   mailbox
	client *engine.Client
	things *engine.Mirror[thing] // with no hooks
	events []string
}

func startGo(t *testing.T, s *schema.Schema, o settings) client {
	g := &goClient{t: t}
	g.client = must(engine.NewClient(s, &g.link, engine.ClientOptions{
		Timeline: o.Timeline, Delay: fromMilliseconds(o.DelayMs), MaxDelay: fromMilliseconds(o.MaxDelayMs),
	}))(t)
	g.things = must(engine.Watch(g.client, "Thing", engine.Hooks[thing]{}))(t)
	return g
}

func (g *goClient) watch(inFirstHook string) {
	note := func(kind string, p *engine.Proxy[thing], more string) {
		g.events = append(g.events, fmt.Sprint(kind, " ", p.ID(), more))
	}
	target := func(p *engine.Proxy[thing]) string {
		if g.things.Find(p.Get().Target) == nil {
			return ""
		}
		return fmt.Sprint(" target ", p.Get().Target)
	}
	mirror := must(engine.Watch(g.client, "Thing", engine.Hooks[thing]{
		Spawn: func(p *engine.Proxy[thing]) {
			note("spawn", p, target(p))
			action := step{Do: inFirstHook}
			inFirstHook = ""
			g.act(request{step: action})
		},
		Update:      func(p *engine.Proxy[thing]) { note("update", p, target(p)) },
		Remove:      func(p *engine.Proxy[thing], why engine.RemoveReason) { note("remove", p, " "+why.String()) },
		ShownSpawn:  func(p *engine.Proxy[thing]) { note("shown_spawn", p, "") },
		ShownRemove: func(p *engine.Proxy[thing], why engine.RemoveReason) { note("shown_remove", p, " "+why.String()) },
	}))(g.t)
	check(g.t, mirror.Handle("Boom", func(c engine.Call[thing]) { note("call", c.Proxy, "") }))
	check(g.t, mirror.HandleShown("Boom", func(c engine.Call[thing]) { note("shown_call", c.Proxy, "") }))
}

func (g *goClient) act(r request) {
	switch r.Do {
	case "frame":
		g.link.arrived = r.Packets
		_ = g.client.Update(time.Unix(0, 0).Add(fromMilliseconds(r.Milliseconds))) // cases go on after the end
	case "watch":
		g.watch(r.InFirstHook)
	case "upload":
		for range r.Count {
			check(g.t, g.things.Find(r.ID).Call("Upload", make([]byte, 1000)))
		}
	case "forget":
		g.things.Find(r.ID).Forget()
	case "close":
		check(g.t, g.client.Close())
	}
}

func (g *goClient) answer(r request) report {
	g.act(r)
	c := g.client
	answer := report{
		Sent: g.link.sent, Events: g.events, Objects: g.things.Len(), Settled: c.Settled(), CallsDropped: c.Stats().CallsDropped,
		ShownTick: c.ShownTick(), ShownMs: milliseconds(c.ShownTime()), ServerMs: milliseconds(c.ServerTime()), DelayMs: milliseconds(c.Delay()),
	}
	g.link.sent, g.events = nil, nil
	for p := range g.things.All() {
		if p.Replicated() {
			answer.Replicated++
		}
	}
	for p := range g.things.AllShown() {
		if len(answer.Shown) == mostReported {
			break
		}
		shown := p.Shown()
		friends := slices.DeleteFunc(slices.Clone(shown.Friends), func(id engine.ObjectID) bool { return id == 0 })
		answer.Shown = append(answer.Shown, shownThing{p.ID(), shown.X, shown.Alive, shown.Target, len(friends), shown.Trail})
	}
	return answer
}
