package guarantees_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sort"
	"strings"
	"testing"
	"time"
	"weak"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/memlink"
)

type target struct {
	Position engine.Vec2
	Health   int
	Wounds   []int
	notes    string
}

const targets = `
classes:
  Target:
    history: 500ms
    fields:
      position: {type: vec2, range: [-100, 100], precision: 0.01, smooth: {snap: 20}}
      health: int
      wounds: {type: array, of: int}
    calls:
      Shoot: {to: server, from: anyone, args: {aim: {type: vec2, range: [-100, 100], precision: 0.01}}}
  Decoy: {extends: Target, history: 0s}`

func TestAPastStateIsWhatAClientWouldHaveDrawn(t *testing.T) {
	g := newGame[target](t, "Target", targets)
	history, o := must(g.class.History()), g.class.Spawn(target{notes: "mine"})
	for tick, x := range []float64{0, 2, 2, 2, 4, 50} {
		state := o.Edit()
		state.Position.X, state.Health, state.Wounds = x+0.001, tick/2, append(state.Wounds[:0], tick/4)
		g.Step(1)
	}
	for at, want := range map[engine.Moment]string{
		0: "{{0 0} 0 [0] mine}", 0.25: "{{0.5 0} 0 [0] mine}", 1.5: "{{2 0} 0 [0] mine}", 2.5: "{{2 0} 1 [0] mine}",
		3.5: "{{3 0} 1 [0] mine}", 4.9: "{{4 0} 2 [1] mine}", 5: "{{50 0} 2 [1] mine}", 1e300: "{{50 0} 2 [1] mine}",
		-7: "{{0 0} 0 [0] mine}", engine.Moment(math.NaN()): "{{50 0} 2 [1] mine}",
	} {
		state, _ := history.Of(o, engine.Viewpoint{Moment: at})
		equal(t, fmt.Sprint("the state at ", at), fmt.Sprint(state), want)
	}
	equal(t, "the present state", fmt.Sprint(o.Get()), "{{50.001 0} 2 [1] mine}")
}

func TestThePastReachesBackAsFarAsTheClassSaysAndNoFurther(t *testing.T) {
	g := newGame[target](t, "Target", targets)
	history, o, idle := must(g.class.History()), g.class.Spawn(target{}), g.class.Spawn(target{Health: 7})
	for tick := range 200 {
		o.Edit().Health = tick
		g.Step(1)
	}
	old, _ := history.Of(o, engine.Viewpoint{})
	equal(t, "the oldest health", old.Health, 199-15)
	equal(t, "the oldest moment", history.Clamp(0), 199-15)
	old, _ = history.Of(idle, engine.Viewpoint{})
	equal(t, "the health of an object that never changed", old.Health, 7)

	_, err := must(engine.Bind[target](g.Server, "Decoy")).History()
	if err == nil || !strings.Contains(err.Error(), "`history`") {
		t.Errorf("a class with no history gave %v", err)
	}
}

func TestThePastHoldsEndedObjectsUntilItNoLongerReachesThem(t *testing.T) {
	g := newGame[target](t, "Target", targets)
	history, first := must(g.class.History()), g.class.Spawn(target{})
	g.Step(3)
	g.class.Spawn(target{})
	g.Step(2)
	first.Destroy()
	g.Step(2)
	for at, want := range map[engine.Moment]string{2.9: "1 false ", 3: "1 false 2 true ", 4.9: "1 false 2 true ", 5: "2 true "} {
		got := ""
		for e := range history.At(engine.Viewpoint{Moment: at}) {
			got += fmt.Sprint(e.ID(), e.Alive(), " ")
		}
		equal(t, fmt.Sprint("the objects at ", at), got, want)
	}

	kept := weak.Make(first.Object)
	for range 80 {
		g.class.Spawn(target{}).Destroy()
		g.Step(1)
	}
	runtime.GC()
	equal(t, "the destroyed object being kept", kept.Value() != nil, false)
	runtime.KeepAlive(g)
}

// shootout has a client aim perfectly at targets that run at 8 m/s, turn sharply and stop now and then. It returns how
// far each shot is from where the server's history has the target. The round trip is 150 ms, with 20 ms of jitter and 2% loss.
func shootout(t *testing.T, design string, options engine.ClientOptions) (misses []float64) {
	const speed = 8.0 / 30
	g, random := newAction[target](t, "Target", design), rand.New(rand.NewPCG(1, 2))
	p, history := g.join(badLink, options), must(g.class.History())
	headings := map[engine.ObjectID]float64{}
	for range 4 {
		g.class.Spawn(target{})
	}
	g.onTick = func() {
		for o := range g.class.All() {
			at := &o.Edit().Position
			if random.IntN(20) == 0 {
				headings[o.ID()] = math.Atan2(-at.Y, -at.X) + 4*(random.Float64()-0.5)
			}
			if (int(g.server.NextTick())+20*int(o.ID()))%100 >= 15 {
				at.X, at.Y = at.X+speed*math.Cos(headings[o.ID()]), at.Y+speed*math.Sin(headings[o.ID()])
			}
		}
	}
	check(g.class.Handle("Shoot", func(c engine.Call[target], aim engine.Vec2) {
		then, _ := history.Of(c.Entity, c.Seen())
		misses = append(misses, math.Hypot(then.Position.X-aim.X, then.Position.Y-aim.Y))
	}))
	g.run(2 * time.Second)
	p.onFrame = func() {
		for o := range p.AllShown() {
			if random.IntN(10) == 0 {
				check(o.Call("Shoot", o.Shown().Position))
			}
		}
	}
	g.run(time.Minute)
	return misses
}

func TestPerfectAimHitsWhatTheShooterSaw(t *testing.T) {
	const radius = 0.12
	for name, c := range map[string]struct {
		keys, field string
		timeline    bool
	}{
		"on a timeline":             {"", "", true},
		"with a fixed delay":        {"", "", false},
		"at ten updates a second":   {"rate: 10", "", true},
		"coded against sent states": {"baseline: sent", "", true},
		"with an accuracy of 0.05":  {"", "accuracy: {within: 0.05}, ", true},
		"with an accuracy of 0.5":   {"", "accuracy: {within: 0.5}, ", true},
	} {
		design := strings.Replace(targets, "history: 500ms", "history: 600ms\n    "+c.keys, 1)
		design = strings.Replace(design, "smooth:", c.field+"smooth:", 1)
		misses := shootout(t, design, engine.ClientOptions{Timeline: c.timeline})
		slices.Sort(misses)
		hits := sort.SearchFloat64s(misses, radius)
		t.Logf("%s: %d of %d shots hit; the median is off by %.3f m, the worst by %.3f", name, hits, len(misses), misses[len(misses)/2], slices.Max(misses))
		if len(misses) < 3000 || hits < len(misses)*99/100 {
			t.Errorf("%s: %d of %d shots hit", name, hits, len(misses))
		}
	}
}

func TestAClientCannotClaimAMomentBeyondTheHistory(t *testing.T) {
	g := newAction[target](t, "Target", targets)
	p, history := g.join(memlink.Conditions{}, engine.ClientOptions{Delay: 2 * time.Second}), must(g.class.History())
	o, age := g.class.Spawn(target{}), 0
	g.onTick = func() { o.Edit().Health++ }
	check(g.class.Handle("Shoot", func(c engine.Call[target], _ engine.Vec2) {
		then, _ := history.Of(o, c.Seen())
		age = o.Get().Health - then.Health
	}))
	g.run(4 * time.Second)
	check(p.Find(o.ID()).Call("Shoot", engine.Vec2{}))
	g.run(time.Second)
	equal(t, "the age of the state in ticks", age, 15)
}

// tenths rounds away the few steps by which `accuracy` blends any correction.
func tenths(x float64) int { return int(math.Round(10 * x)) }

func TestATeleportIsNeverDrawnOrRewoundAsMotion(t *testing.T) {
	for _, keys := range []string{"", "rate: 10", "baseline: sent", "# with accuracy"} {
		design := strings.Replace(targets, "history: 500ms", "history: 500ms\n    "+keys, 1)
		if strings.HasSuffix(keys, "accuracy") {
			design = strings.Replace(design, "smooth:", "accuracy: {within: 0.01}, smooth:", 1)
		}
		g := newAction[target](t, "Target", design)
		link := badLink
		link.Loss = 0.2
		p, history, o := g.join(link, engine.ClientOptions{Timeline: true}), must(g.class.History()), g.class.Spawn(target{})
		g.onTick = func() {
			o.Edit().Position.Y += 0.05
			if g.server.NextTick()%20 == 19 {
				o.Edit().Position.X = 1 - o.Get().Position.X // far less than the snap
				o.Teleport()
			}
		}
		drawnX, drawnY := map[int]bool{}, map[float64]bool{}
		p.onFrame = func() {
			for shown := range p.AllShown() {
				drawnX[tenths(shown.Shown().Position.X)], drawnY[shown.Shown().Position.Y] = true, true
				check(shown.Call("Shoot", engine.Vec2{}))
			}
		}
		check(g.class.Handle("Shoot", func(c engine.Call[target], _ engine.Vec2) {
			then, _ := history.Of(o, c.Seen())
			drawnX[tenths(then.Position.X)] = true
		}))
		g.run(20 * time.Second)
		equal(t, keys+": the places that were drawn or rewound to", fmt.Sprint(drawnX), "map[0:true 10:true]")
		equal(t, keys+": other motion being smooth", len(drawnY) > 1500, true)
	}
}
