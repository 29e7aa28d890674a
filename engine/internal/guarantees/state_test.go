package guarantees_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
)

type counter struct{ A, B int }

func counters(baseline string) string {
	return `classes: {Counter: {baseline: ` + baseline + `, fields: {a: {type: int, predict: linear}, b: int}}}`
}

func eachBaseline(t *testing.T, test func(t *testing.T, baseline string)) {
	for _, baseline := range []string{"acked", "sent"} {
		t.Run(baseline, func(t *testing.T) { test(t, baseline) })
	}
}

func TestTheLastUpdateIsLostAndStillArrives(t *testing.T) {
	eachBaseline(t, func(t *testing.T, baseline string) {
		g := newGame[counter](t, "Counter", counters(baseline))
		p, o := g.join(), g.class.Spawn(counter{})
		g.Settle()
		o.Edit().A = 7
		g.losing(p, 1)
		equal(t, "a, with the update lost", p.sees(t, o).A, 0)
		g.Settle()
		equal(t, "a", p.sees(t, o).A, 7)
	})
}

func TestAValueThatChangesAndChangesBackWhileInFlightEndsRight(t *testing.T) {
	g := newGame[counter](t, "Counter", counters("acked"))
	p, o := g.join(), g.class.Spawn(counter{A: 1})
	p.Impair(3, 0, 0)
	g.Settle()
	o.Edit().A = 2
	g.Step(1)
	o.Edit().A = 1
	g.Settle()
	equal(t, "a", p.sees(t, o).A, 1)
	equal(t, "the updates", p.updates[o.ID()], 2)
}

func TestTwoPartialUpdatesInOneFrameBothTakeEffectInEitherOrder(t *testing.T) {
	eachBaseline(t, func(t *testing.T, baseline string) {
		for _, swap := range []bool{false, true} {
			g := newGame[counter](t, "Counter", counters(baseline))
			p, o := g.join(), g.class.Spawn(counter{})
			g.Settle()
			p.Down.Keep = true
			o.Edit().A = 1
			g.losing(p, 1)
			o.Edit().B = 2
			g.losing(p, 1)
			if swap {
				slices.Reverse(p.Down.Sent)
			}
			for _, packet := range p.Down.Sent {
				p.Down.Inject(packet)
			}
			check(p.Client.Receive(g.Now()))
			equal(t, "the state", p.sees(t, o), counter{1, 2})
			equal(t, "the updates", p.updates[o.ID()], 2)
		}
	})
}

func TestAnObjectNeverGoesBackInTime(t *testing.T) {
	eachBaseline(t, func(t *testing.T, baseline string) {
		g := newGame[counter](t, "Counter", counters(baseline))
		p, o := g.join(), g.class.Spawn(counter{})
		p.Impair(1, 5, 0.2)
		p.Down.Duplicate = 0.3
		last, seen := -1, 0
		must(engine.Watch(p.Client, "Counter", engine.Hooks[counter]{Update: func(c *engine.Proxy[counter]) {
			if s := c.Get(); s.A <= last || s.B != -s.A || s.A != int(c.StateTick()) {
				t.Fatalf("after %d came %+v, from tick %d", last, s, c.StateTick())
			}
			last, seen = c.Get().A, seen+1
		}}))
		for tick := range 600 {
			*o.Edit() = counter{tick, -tick}
			g.Step(1)
		}
		if seen < 30 {
			t.Errorf("only %d updates arrived", seen)
		}
	})
}

func TestCountersWrapAndAnObjectIdleForLongerStillChanges(t *testing.T) {
	g := newGame[counter](t, "Counter", counters("acked"))
	p, busy, idle := g.join(), g.class.Spawn(counter{}), g.class.Spawn(counter{A: 5})
	p.Impair(2, 1, 0.05)
	for tick := range 70_000 {
		busy.Edit().A = tick
		g.Step(1)
	}
	idle.Edit().A = 6
	g.Settle()
	equal(t, "the busy object", p.sees(t, busy).A, 69_999)
	equal(t, "the idle object", p.sees(t, idle).A, 6)
	equal(t, "the idle object's updates", p.updates[idle.ID()], 1)
}

func TestNothingOldReachesAnObjectInAReusedSlot(t *testing.T) {
	g := newGame[counter](t, "Counter", counters("acked"))
	p, old := g.join(), g.class.Spawn(counter{})
	p.Down.Keep = true
	for i := range 10 {
		old.Edit().A = 100 + i
		g.Step(1)
	}
	old.Destroy()
	g.Settle()
	stale := p.Down.Sent
	fresh := g.class.Spawn(counter{A: 1})
	g.Settle()
	for _, packet := range stale {
		p.Down.Inject(packet)
	}
	g.Settle()
	equal(t, "the new object", p.sees(t, fresh), counter{A: 1})
	p.wantLog(t, "spawn 1 simulated", "remove 1 destroyed", "spawn 2 simulated")
}

func TestStateLargerThanAPacketArrivesWholeUnderLoss(t *testing.T) {
	type book struct{ Pages []int }
	g := newGame[book](t, "Book", `classes: {Book: {fields: {pages: {type: array, max: 9000, of: {type: int, range: [0, 1000000]}}}}}`)
	p, o := g.join(), g.class.Spawn(book{})
	p.Impair(2, 2, 0.3)
	var versions [][]int
	whole := func(b *engine.Proxy[book]) {
		if !slices.ContainsFunc(versions, func(v []int) bool { return slices.Equal(v, b.Get().Pages) }) {
			t.Fatalf("the client holds %d pages that were never written together", len(b.Get().Pages))
		}
	}
	must(engine.Watch(p.Client, "Book", engine.Hooks[book]{Spawn: whole, Update: whole}))
	random := rand.New(rand.NewPCG(1, 2))
	for range 8 {
		pages := make([]int, 8000)
		for i := range pages {
			pages[i] = random.IntN(1_000_000)
		}
		o.Edit().Pages, versions = pages, append(versions, pages)
		g.Step(25)
	}
	g.Settle()
	if !slices.Equal(p.sees(t, o).Pages, o.Get().Pages) {
		t.Error("the client's pages differ from the server's")
	}

	p.Impair(0, 0, 0)
	before := p.Conn.Stats().BytesSent
	o.Edit().Pages = o.Get().Pages[1:]
	versions = append(versions, o.Get().Pages)
	g.Settle()
	if spent := p.Conn.Stats().BytesSent - before; spent > 40 || len(p.sees(t, o).Pages) != 7999 {
		t.Errorf("removing the first page took %d bytes and left %d pages", spent, len(p.sees(t, o).Pages))
	}
}

func TestEachFieldOfFourLevelsChangesAlone(t *testing.T) {
	type (
		s1 struct{ V int }
		s2 struct {
			V  int
			In s1
		}
		s3 struct {
			V  int
			In s2
		}
		s4 struct {
			V  int
			In s3
		}
		deep struct {
			A, B, C int
			D       s4
		}
	)
	g := newGame[deep](t, "D", `
structs:
  S1: {fields: {v: int}}
  S2: {fields: {v: int, in: S1}}
  S3: {fields: {v: int, in: S2}}
  S4: {fields: {v: int, in: S3}}
classes:
  A: {fields: {a: int}}
  B: {extends: A, fields: {b: int}}
  C: {extends: B, fields: {c: int}}
  D: {extends: C, fields: {d: S4}}`)
	p, o := g.join(), g.class.Spawn(deep{})
	s := o.Edit()
	for i, field := range []*int{&s.A, &s.B, &s.C, &s.D.V, &s.D.In.V, &s.D.In.In.V, &s.D.In.In.In.V} {
		g.Settle()
		*field = i + 1
		o.MarkDirty()
		g.Step(1)
		equal(t, fmt.Sprint("the state after change ", i), p.sees(t, o), o.Get())
	}
}

func TestObjectsThatNeverChangeCostNoBitsAndNoAllocation(t *testing.T) {
	cost := func(objects int) (bytes int64, allocations float64) {
		g := newGameWith[counter](t, "Counter", counters("acked"), engine.ServerOptions{Budget: 50_000_000})
		p := g.join()
		for i := range objects {
			g.class.Spawn(counter{A: i})
		}
		g.Settle()
		equal(t, "the client's objects", p.Len(), objects)
		g.Step(300)
		before := p.Conn.Stats().BytesSent
		allocations = testing.AllocsPerRun(1, func() { g.Step(150) })
		return p.Conn.Stats().BytesSent - before, allocations
	}
	none, _ := cost(0)
	many, allocations := cost(50_000)
	if many > none+10 || allocations > 0 {
		t.Errorf("50,000 idle objects took %d bytes and %v allocations; none took %d bytes", many, allocations, none)
	}
}

func TestWithAckedBaselinesALossDelaysNothingElse(t *testing.T) {
	stale := map[string]int{}
	for _, baseline := range []string{"acked", "sent"} {
		g := newGame[counter](t, "Counter", counters(baseline))
		p, o := g.join(), g.class.Spawn(counter{})
		p.Impair(3, 0, 0)
		g.Settle()
		for tick := 1; tick <= 60; tick++ {
			o.Edit().A = tick
			if tick == 30 {
				g.losing(p, 1)
			} else {
				g.Step(1)
			}
			if tick > 3 && p.sees(t, o).A != tick-3 {
				stale[baseline]++
			}
		}
	}
	equal(t, "the stale ticks with acked", stale["acked"], 1)
	equal(t, "the stale ticks with sent, a round trip and the loss", stale["sent"], 7)
}

func TestAReferenceThatArrivesBeforeItsTargetResolvesAndNotifiesOnce(t *testing.T) {
	type node struct{ Peer engine.ObjectID }
	g := newGame[node](t, "Node", `classes: {Node: {fields: {peer: {type: ref, notify: true}}}}`)
	p, a, b := g.join(), g.class.Spawn(node{}), g.class.Spawn(node{})
	a.Edit().Peer, b.Edit().Peer = b.ID(), a.ID()
	check(engine.Notify(p.Mirror, "peer", func(n *engine.Proxy[node], old engine.ObjectID) {
		p.note("notify %d from %d to %d", n.ID(), old, n.Get().Peer)
	}))
	a.Hide(p.Conn)
	b.Hide(p.Conn)
	g.Settle()
	a.ResetVisibility(p.Conn)
	g.Settle()
	equal(t, "the reference to a hidden object", p.sees(t, a).Peer, 0)
	b.ResetVisibility(p.Conn)
	g.Settle()
	equal(t, "b's reference", p.sees(t, b).Peer, a.ID())
	b.Destroy()
	g.Settle()
	p.wantLog(t, "spawn 1 simulated", "spawn 2 simulated", "notify 1 from 0 to 2", "remove 2 destroyed", "notify 1 from 2 to 0")
}

func TestASmoothedAngleGoesTheShortWayAndAJumpIsNotSmoothed(t *testing.T) {
	type turret struct{ Yaw, X float64 }
	g := newGame[turret](t, "Turret", `classes: {Turret: {fields: {yaw: {type: angle, smooth: true}, x: {type: float, smooth: {snap: 10}}}}}`)
	p, o := g.join(), g.class.Spawn(turret{Yaw: 359})
	g.Step(30)
	*o.Edit() = turret{Yaw: 1, X: 50}
	between := 0
	for range 6 {
		g.Step(1)
		check(p.Client.Receive(g.Now().Add(-time.Second / 60)))
		shown := p.Find(o.ID()).Shown()
		off := math.Abs(math.Remainder(shown.Yaw, 360))
		if off > 1.01 || shown.X != 0 && shown.X != 50 {
			t.Fatalf("the shown state is %+v", shown)
		}
		if off < 0.9 {
			between++
		}
	}
	if shown := p.Find(o.ID()).Shown(); between == 0 || shown != p.sees(t, o) {
		t.Errorf("%d frames lay between the two angles, and the last showed %+v", between, shown)
	}
}

func TestOnlyASimulatedProxyRunsSimulate(t *testing.T) {
	type rocket struct{ X, Speed float64 }
	g := newGame[rocket](t, "Rocket", `
classes:
  Rocket:
    role: autonomous
    fields:
      x: {type: float, when: initial_only, simulate: x + speed * dt}
      speed: float`)
	owner, other := g.join(), g.join()
	o := g.class.Spawn(rocket{X: 5, Speed: 30}, engine.OwnedBy(owner.Conn))
	g.Step(31)
	if x := other.Find(o.ID()).Shown().X; math.Abs(x-35) > 0.01 {
		t.Errorf("after a second the simulated proxy shows x = %v, want 35", x)
	}
	equal(t, "the received x", other.sees(t, o).X, 5)
	equal(t, "the autonomous proxy's x", owner.Find(o.ID()).Shown().X, 5)
}

func TestAClientKnowsTheServersTimeAndWhenItIsInSync(t *testing.T) {
	g := newGame[counter](t, "Counter", counters("acked"))
	for i := range 500 {
		g.class.Spawn(counter{A: i})
	}
	g.Step(100)
	p := g.join()
	p.Impair(3, 0, 0.1)
	p.Conn.SetBudget(32_000)
	for i := 0; !p.Client.Synced(); i++ {
		if g.Step(1); i > 1000 {
			t.Fatal("never in sync")
		}
	}
	equal(t, "the objects when in sync", p.Len(), 500)
	g.Step(600)
	now := time.Duration(g.Server.NextTick()-1) * time.Second / 30
	if off := (p.Client.ServerTime() - now).Abs(); off > 34*time.Millisecond {
		t.Errorf("the client's estimate is %v off", off)
	}
	if rtt := p.Conn.Stats().RoundTrip; (rtt - 200*time.Millisecond).Abs() > 20*time.Millisecond {
		t.Errorf("the round trip is %v, want 200ms", rtt)
	}
}
