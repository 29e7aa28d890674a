package guarantees_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"
	"weak"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/enginetest"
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
		state, _ := history.Of(o, at)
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
	old, _ := history.Of(o, 0)
	equal(t, "the oldest health", old.Health, 199-15)
	equal(t, "the oldest moment", history.Clamp(0), 199-15)
	old, _ = history.Of(idle, 0)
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
		for e := range history.At(at) {
			got += fmt.Sprint(e.ID(), e.Alive(), " ")
		}
		equal(t, fmt.Sprint("the objects at ", at), got, want)
	}

	kept := weak.Make(first.Object)
	for range 40 {
		g.class.Spawn(target{}).Destroy()
		g.Step(1)
	}
	runtime.GC()
	equal(t, "the destroyed object being kept", kept.Value() != nil, false)
	runtime.KeepAlive(g)
}

// hitRate has a client aim perfectly at targets that run at 8 m/s and turn now and then, and returns the share of its
// shots that land within 0.12 m. The round trip is 150 ms, with 20 ms of jitter and 2% loss.
func hitRate(t *testing.T, options engine.ClientOptions) float64 {
	const frame, speed, radius = time.Second / 144, 8.0 / 30, 0.12
	s, now, random := enginetest.Parse(t, targets), time.Unix(0, 0), rand.New(rand.NewPCG(1, 2))
	server := must(engine.NewServer(s, engine.ServerOptions{}))
	pipe := memlink.New(memlink.Options{Now: func() time.Time { return now }}).
		Pipe(memlink.Conditions{Delay: 65 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.02})
	server.Attach(pipe.Server)
	class, client := must(engine.Bind[target](server, "Target")), must(engine.NewClient(s, pipe.Client, options))
	history, mirror := must(class.History()), must(engine.Watch(client, "Target", engine.Hooks[target]{}))
	o, heading := class.Spawn(target{}), 0.0

	var shots, hits float64
	check(class.Handle("Shoot", func(c engine.Call[target], aim engine.Vec2) {
		then, _ := history.Of(c.Entity, c.Moment())
		shots++
		if math.Hypot(then.Position.X-aim.X, then.Position.Y-aim.Y) <= radius {
			hits++
		}
	}))
	for ; server.NextTick() < 60*30; now = now.Add(frame) {
		if now.Sub(time.Unix(0, 0)) >= time.Duration(server.NextTick())*time.Second/30 {
			at := &o.Edit().Position
			if random.IntN(20) == 0 {
				heading = math.Atan2(-at.Y, -at.X) + 3*(random.Float64()-0.5)
			}
			at.X, at.Y = at.X+speed*math.Cos(heading), at.Y+speed*math.Sin(heading)
			server.Tick(now)
		}
		check(client.Update(now))
		if p := mirror.Find(o.ID()); p != nil && server.NextTick() > 60 && random.IntN(5) == 0 {
			check(p.Call("Shoot", p.Shown().Position))
		}
	}
	t.Logf("%v of %v shots hit", hits, shots)
	return hits / shots
}

func TestPerfectAimHitsWhatTheShooterSaw(t *testing.T) {
	if rate := hitRate(t, engine.ClientOptions{}); !(rate >= 0.85) {
		t.Errorf("%.1f%% of the shots hit", 100*rate)
	}
}
