package guarantees_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/enginetest"
	"github.com/repwright/repwright/engine/memlink"
)

type runner struct {
	X         float64
	Reload    int
	Trail     []int
	LastInput int64
}

const runners = `
classes:
  Runner:
    role: autonomous
    fields:
      x: {type: float, precision: 0.01, smooth: {snap: 50}}
      reload: {type: int, when: owner_only}
      trail: {type: array, of: int}
      last_input: {type: int, when: owner_only}
    calls:
      Move: {to: server, input: last_input, validate: step < 5, args: {step: {type: float, range: [-8, 8], precision: 0.25}, tag: int}}
  Bolt:
    fields:
      x: {type: float, precision: 0.01, when: initial_only, simulate: x + 30 * dt}
      input: {type: int, when: owner_only}`

func move(c engine.Call[runner], step float64, _ int) { c.Edit().X += step }

// steer has a player make an input for each object that it owns, that many times a tick.
func steer(p *gamer[runner], times int, input func() (step float64, tag int)) {
	p.onFrame = func() {
		for range p.client.InputsDue() {
			for o := range p.All() {
				for i := 0; i < times && o.Owned(); i++ {
					step, tag := input()
					check(o.Call("Move", step, tag))
				}
			}
		}
	}
}

func forward() (float64, int) { return 1, 0 }

func TestEachInputRunsOnceAndInOrderWithTheMomentThatWasShown(t *testing.T) {
	g, link := newAction[runner](t, "Runner", runners), badLink
	link.Loss, link.Duplicate = 0.15, 0.1
	p := g.join(link, engine.ClientOptions{Timeline: true})
	g.class.Spawn(runner{}, engine.OwnedBy(p.conn))
	var shown []float64
	steer(p, 1, func() (float64, int) {
		shown = append(shown, p.client.ShownTime().Seconds()*30)
		return 0, (len(shown) - 1) / 3
	})
	ran := 0
	check(g.class.Handle("Move", func(c engine.Call[runner], _ float64, tag int) {
		equal(t, "the input's number", c.Get().LastInput, int64(ran+1))
		equal(t, "its argument", tag, ran/3)
		equal(t, "its moment being right", math.Abs(float64(c.Seen().Moment)-shown[ran]) <= 1.0/64, true)
		ran++
	}))
	g.run(20 * time.Second)
	equal(t, "all but the last inputs having run", ran > 570 && ran > len(shown)-10, true)
}

func TestSendingMoreInputsGivesNoMoreSpeed(t *testing.T) {
	g := newAction[runner](t, "Runner", runners)
	p := g.join(badLink, engine.ClientOptions{})
	o := g.class.Spawn(runner{}, engine.OwnedBy(p.conn))
	check(g.class.Handle("Move", move))
	steer(p, 5, forward)
	g.onTick = func() { g.server.Receive(g.now) }
	g.run(10 * time.Second)
	if x := o.Get().X; x > 300 || x < 280 {
		t.Errorf("in 300 ticks it moved %v steps", x)
	}
}

func TestAHiccupLeavesNoInputLagAndLosesNoInput(t *testing.T) {
	g, link := newAction[runner](t, "Runner", runners), memlink.Conditions{Delay: 40 * time.Millisecond}
	p := g.join(link, engine.ClientOptions{})
	o, made := g.class.Spawn(runner{}, engine.OwnedBy(p.conn)), int64(0)
	check(g.class.Handle("Move", move))
	steer(p, 1, func() (float64, int) { made++; return forward() })
	g.run(3 * time.Second)
	before := made - o.Get().LastInput
	for left := 500 * time.Millisecond; left > 0; left -= frameTime {
		p.pipe.Up.Set(memlink.Conditions{Delay: link.Delay + left})
		g.run(frameTime)
	}
	p.pipe.Up.Set(link)
	g.run(4 * time.Second)
	equal(t, "the lag being as it was", made-o.Get().LastInput <= before+1, true)
	equal(t, "the steps taken", o.Get().X, float64(o.Get().LastInput))
}

func TestANewOwnersInputsRunAtOnceAndTheOldOwnersStop(t *testing.T) {
	g := newAction[runner](t, "Runner", runners)
	first, second := g.join(badLink, engine.ClientOptions{}), g.join(badLink, engine.ClientOptions{})
	o := g.class.Spawn(runner{})
	var senders []*engine.Conn
	check(g.class.Handle("Move", func(c engine.Call[runner], _ float64, _ int) { senders = append(senders, c.Sender) }))
	steer(first, 1, forward)
	steer(second, 1, forward)
	for turn, owner := range []*gamer[runner]{first, second, first, nil} {
		if owner == nil { // the player drops out, and comes back
			check(first.client.Close())
			owner = g.join(badLink, engine.ClientOptions{})
			steer(owner, 1, forward)
			g.run(time.Second)
		}
		check(o.SetOwner(owner.conn))
		senders = nil
		g.run(5 * time.Second)
		others := slices.ContainsFunc(senders, func(c *engine.Conn) bool { return c != owner.conn })
		if len(senders) < 150-14 || others {
			t.Errorf("turn %d: %d inputs ran in 150 ticks; another client's among them: %v", turn, len(senders), others)
		}
	}
}

func TestTheInputFieldCountsEveryInputWhateverTheGameDoes(t *testing.T) {
	g := newAction[runner](t, "Runner", runners)
	p := g.join(memlink.Conditions{}, engine.ClientOptions{})
	o := g.class.Spawn(runner{LastInput: 40}, engine.OwnedBy(p.conn))
	check(g.class.Handle("Move", move))
	g.run(time.Second)
	for _, step := range []float64{1, 7, 1} {
		check(p.Find(o.ID()).Call("Move", step, 0))
	}
	g.run(time.Second)
	equal(t, "the steps that were valid", o.Get().X, 2)
	*o.Edit() = runner{}
	g.run(time.Second)
	equal(t, "the number that the client has", p.Find(o.ID()).Get().LastInput, 43)
}

func TestAStructWithoutTheInputFieldCannotBeBound(t *testing.T) {
	_, err := engine.Bind[struct{ X float64 }](must(engine.NewServer(newAction[runner](t, "Runner", runners).schema, engine.ServerOptions{})), "Runner")
	if err == nil || !strings.Contains(err.Error(), "Runner.last_input") {
		t.Errorf("the error is %v", err)
	}
}

func TestInputsArePredictedOnTheFirstWireAndAgainstANewerServer(t *testing.T) {
	newer := strings.NewReplacer("      x:", "      mana: int\n      x:", "args: {", "args: {dash: bool, ").Replace(runners)
	for wire, serverDesign := range map[engine.Wire]string{1: "version: 1" + runners, 2: "version: 2\noldest_version: 1" + newer} {
		g := newAction[runner](t, "Runner", serverDesign)
		var handler any = move
		if wire == 2 {
			handler = func(c engine.Call[runner], _ bool, step float64, tag int) { move(c, step, tag) }
		}
		g.schema = enginetest.Parse(t, "version: 1"+runners)
		p := g.join(badLink, engine.ClientOptions{Wire: wire})
		o := g.class.Spawn(runner{}, engine.OwnedBy(p.conn))
		check(errors.Join(g.class.Handle("Move", handler), p.Predict("Move", move)))
		steer(p, 1, forward)
		g.run(5 * time.Second)
		predicted := p.Find(o.ID()).Predicted()
		equal(t, "the server having run the inputs", o.Get().X > 120 && o.Get().X == float64(o.Get().LastInput), true)
		equal(t, "the prediction being ahead and right", predicted.X > o.Get().X && predicted.X == float64(predicted.LastInput), true)
	}
}

// The client mispredicts on every tick, so its packets hold both inputs and reports of corrections.
func TestGarbledInputsGainNoSpeedAndLeaveTheObjectToItsNextOwner(t *testing.T) {
	for seed := range uint64(60) {
		g, random := newGame[runner](t, "Runner", strings.Replace(runners, "role:", "history: 1s\n    role:", 1)), rand.New(rand.NewPCG(seed, 0))
		p, past, ran := g.join(), must(g.class.History()), 0
		o := g.class.Spawn(runner{}, engine.OwnedBy(p.Conn))
		check(p.Predict("Move", move))
		check(g.class.Handle("Move", func(c engine.Call[runner], _ float64, _ int) {
			past.Of(o, c.Seen())
			ran++
		}))
		p.Up.Drop = func(packet []byte) bool {
			const header = 6 // bytes
			if len(packet) <= header || random.IntN(2) == 0 {
				return false
			}
			garbled := slices.Clone(packet)
			garbled[header+random.IntN(len(packet)-header)] ^= 1 << random.IntN(8)
			p.Up.Later(garbled)
			return true
		}
		play := func(owner *player[runner], ticks int) {
			for tick := range ticks {
				g.Step(1)
				if me := owner.Find(o.ID()); me != nil && me.Replicated() {
					check(me.Call("Move", 1, tick/2))
				}
			}
		}
		play(p, 100)
		equal(t, "no more inputs having run than ticks", ran <= 100, true)
		next := g.join()
		check(o.SetOwner(next.Conn))
		ran = 0
		play(next, 20)
		equal(t, "the next owner's inputs having run", ran >= 15, true)
	}
}
