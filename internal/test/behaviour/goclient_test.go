package behaviour

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/schema"
)

type thing struct {
	X         float64
	Alive     bool
	Target    engine.ObjectID
	Friends   []engine.ObjectID
	Trail     []float64
	Tags      []int
	LastInput int64
}

type bolt struct {
	X     float64
	Input int64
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
	t        *testing.T
	link     mailbox
	client   *engine.Client
	things   *engine.Mirror[thing] // with no hooks
	bolts    *engine.Mirror[bolt]
	events   []string
	steering step // Count is how many inputs are left to make
}

func startGo(t *testing.T, s *schema.Schema, o settings) client {
	g := &goClient{t: t}
	g.client = must(engine.NewClient(s, &g.link, engine.ClientOptions{
		Timeline: o.Timeline, Delay: fromMilliseconds(o.DelayMs), MaxDelay: fromMilliseconds(o.MaxDelayMs),
	}))(t)
	g.things = must(engine.Watch(g.client, "Thing", engine.Hooks[thing]{}))(t)
	g.bolts = must(engine.Watch(g.client, "Bolt", engine.Hooks[bolt]{
		Spawn:       func(b *engine.Proxy[bolt]) { g.note("bolt_arrived", b.ID()) },
		ShownSpawn:  func(b *engine.Proxy[bolt]) { g.note("bolt_shown", b.ID()) },
		ShownRemove: func(b *engine.Proxy[bolt], why engine.RemoveReason) { g.note("bolt_"+why.String(), b.ID()) },
	}))(t)
	return g
}

func (g *goClient) note(words ...any) {
	g.events = append(g.events, strings.TrimSpace(fmt.Sprintln(words...)))
}

func (g *goClient) watchItems(onSpawn bool) {
	mirror := must(engine.Watch(g.client, "Thing", engine.Hooks[thing]{NotifyOnSpawn: onSpawn}))(g.t)
	check(g.t, engine.NotifyItems(mirror, "tags", func(p *engine.Proxy[thing], changes []engine.ItemChange[int, int]) {
		for _, c := range changes {
			g.note("item", p.ID(), c.Kind, c.Key, cmp.Or(c.New, c.Old))
		}
	}))
}

func (g *goClient) predict() {
	g.bolts.PredictSpawns(func(guess, arrived bolt) bool { return guess.Input == arrived.Input })
	check(g.t, g.things.Predict("Move", func(c engine.Call[thing], by float64, fire bool) {
		if !c.Replayed {
			g.note("input", c.Proxy.ID())
		}
		c.Edit().X += by
		target := g.things.Find(c.Get().Target)
		if target != nil {
			target.Edit().X += by
		}
		if fire && !c.Get().Alive {
			check(g.t, g.bolts.SpawnPredicted(bolt{Input: c.Get().LastInput}))
		}
	}))
}

func (g *goClient) frame(now time.Time) {
	if g.client.Receive(now) != nil {
		return // cases go on after the end
	}
	s := &g.steering
	for range g.client.InputsDue() {
		if s.Count > 0 {
			check(g.t, g.things.Find(s.ID).Call("Move", s.Move, s.Fire))
			s.Count, s.Fire = s.Count-1, false
		}
	}
	g.client.Send(now)
}

func (g *goClient) watch(inFirstHook string) {
	note := func(kind string, p *engine.Proxy[thing], more string) { g.note(kind, p.ID(), more) }
	target := func(p *engine.Proxy[thing]) string {
		if g.things.Find(p.Get().Target) == nil {
			return ""
		}
		return fmt.Sprint("target ", p.Get().Target)
	}
	mirror := must(engine.Watch(g.client, "Thing", engine.Hooks[thing]{
		Spawn: func(p *engine.Proxy[thing]) {
			note("spawn", p, target(p))
			action := step{Do: inFirstHook}
			inFirstHook = ""
			g.act(request{step: action})
		},
		Update:      func(p *engine.Proxy[thing]) { note("update", p, target(p)) },
		Remove:      func(p *engine.Proxy[thing], why engine.RemoveReason) { note("remove", p, why.String()) },
		ShownSpawn:  func(p *engine.Proxy[thing]) { note("shown_spawn", p, "") },
		ShownRemove: func(p *engine.Proxy[thing], why engine.RemoveReason) { note("shown_remove", p, why.String()) },
	}))(g.t)
	check(g.t, mirror.Handle("Boom", func(c engine.Call[thing]) { note("call", c.Proxy, "") }))
	check(g.t, mirror.HandleShown("Boom", func(c engine.Call[thing]) { note("shown_call", c.Proxy, "") }))
}

func (g *goClient) act(r request) {
	switch r.Do {
	case "frame":
		g.link.arrived = r.Packets
		g.frame(time.Unix(0, 0).Add(fromMilliseconds(r.Milliseconds)))
	case "steer":
		g.steering = r.step
	case "predict":
		g.predict()
	case "watch_items":
		g.watchItems(r.OnSpawn)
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
	ended, hasEnded := errors.AsType[*engine.DisconnectError](c.Err())
	if hasEnded {
		answer.Ended = ended.Detail
	}
	for b := range g.bolts.AllShown() {
		answer.Bolts = append(answer.Bolts, b.Shown().X)
	}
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
		answer.Shown = append(answer.Shown, shownThing{p.ID(), shown.X, shown.Alive, shown.Target, len(friends), shown.Trail, p.Predicted().X})
	}
	return answer
}
