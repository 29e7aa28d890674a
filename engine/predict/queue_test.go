package predict_test

import (
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/enginetest"
	"github.com/repwright/repwright/engine/predict"
)

// walk is a server with one runner, written as the manual says.
type walk struct {
	*enginetest.Rig
	hero  *engine.Entity[runner]
	queue predict.Queue[int]
	naive bool // it uses Add and Next
}

func newWalk(t *testing.T, naive bool) *walk {
	w := &walk{Rig: enginetest.New(t, design, engine.ServerOptions{}), naive: naive}
	runners := must(engine.Bind[runner](w.Server, "Runner"))
	w.hero = runners.Spawn(runner{})
	check(runners.Handle("Move", func(c engine.Call[runner], first predict.Number, inputs []int) {
		if naive {
			w.queue.Add(first, inputs)
		} else {
			w.queue.AddFrom(c.Sender, first, inputs)
		}
	}))
	return w
}

func stride(position int64, input int) int64 { return position + int64(input) }

type walker struct {
	*enginetest.Peer
	*predict.Predictor[int64, int]
	runners     *engine.Mirror[runner]
	corrections int
}

func (w *walk) join() *walker {
	p := &walker{Peer: w.Join(engine.ClientOptions{}), Predictor: predict.New(0, stride, predict.Options{})}
	p.Impair(1, 0, 0)
	check(w.hero.SetOwner(p.Conn))
	p.runners = must(engine.Watch(p.Client, "Runner", engine.Hooks[runner]{Update: func(me *engine.Proxy[runner]) {
		before := p.State()
		if p.Correct(me.Get().Position, me.Get().LastInput) != before {
			p.corrections++
		}
	}}))
	return p
}

// play runs some ticks, in each of which a player makes that many inputs.
func (w *walk) play(p *walker, ticks, inputs int) {
	apply := func(input int) { *w.hero.Edit() = runner{stride(w.hero.Get().Position, input), w.queue.Applied()} }
	for range ticks {
		me := p.runners.Find(w.hero.ID())
		for n := 0; me != nil && n < inputs; n++ {
			p.Apply(1)
			first, batch := p.Unconfirmed()
			check(me.Call("Move", first, batch))
		}
		w.Server.Receive(w.Now())
		switch {
		case w.Stalled:
		case w.naive:
			input, ok := w.queue.Next()
			if ok {
				apply(input)
			}
		default:
			for input := range w.queue.Due() {
				apply(input)
			}
		}
		w.Step(1)
	}
}

func bothWays(t *testing.T, test func(*testing.T, *walk)) {
	t.Run("Due", func(t *testing.T) { test(t, newWalk(t, false)) })
	t.Run("Next", func(t *testing.T) { test(t, newWalk(t, true)) })
}

func TestTheDelayOfAHiccupDrainsAway(t *testing.T) {
	for _, held := range []int{5, 15, 28} {
		t.Run((time.Duration(held) * time.Second / 30).String(), func(t *testing.T) {
			bothWays(t, func(t *testing.T, w *walk) {
				p := w.join()
				w.play(p, 90, 1)
				before := p.Ahead()
				for left := held; left > 0; left-- {
					p.Up.Delay = left + 1
					w.play(p, 1, 1)
				}
				p.Up.Delay = 1
				w.play(p, 4*30, 1)
				if p.Ahead() > before || !w.naive && p.corrections > 0 {
					t.Errorf("%d inputs ahead before, and %d after, with %d corrections", before, p.Ahead(), p.corrections)
				}
			})
		})
	}
}

func TestTheBacklogOfAServersPauseDrainsAway(t *testing.T) {
	bothWays(t, func(t *testing.T, w *walk) {
		p := w.join()
		w.play(p, 90, 1)
		w.Stalled = true
		w.play(p, 20, 1)
		w.Stalled = false
		w.play(p, 60, 1)
		if w.queue.Len() > 0 {
			t.Errorf("%d inputs still wait", w.queue.Len())
		}
	})
}

func TestTheQueueGrowsToCoverJitter(t *testing.T) {
	bothWays(t, func(t *testing.T, w *walk) {
		p := w.join()
		p.Impair(2, 3, 0.05)
		w.play(p, 300, 1)
		uneven := 0
		for range 1000 {
			before := w.hero.Get().Position
			w.play(p, 1, 1)
			if w.hero.Get().Position != before+1 {
				uneven++
			}
		}
		if uneven > 20 || p.corrections > 0 {
			t.Errorf("%d of 1,000 ticks did not run one input, and there were %d corrections", uneven, p.corrections)
		}
	})
}

func TestANewOwnersInputsCountAtOnce(t *testing.T) {
	for _, played := range []int{6, 20, 300} {
		bothWays(t, func(t *testing.T, w *walk) {
			first := w.join()
			w.play(first, played, 1)
			check(first.Client.Close())
			w.play(first, 30, 0)
			at, second := w.hero.Get().Position, w.join()
			w.play(second, 30, 1)
			least := int64(25) // the spawn and the first input have to travel
			if w.naive {
				least -= 8
			}
			if moved := w.hero.Get().Position - at; moved < least {
				t.Errorf("after an owner of %d ticks, the next moved %d in 30", played, moved)
			}
			if second.State() != w.hero.Get().Position+int64(second.Ahead())-1 {
				t.Errorf("it predicts %d, %d ahead of %d", second.State(), second.Ahead(), w.hero.Get().Position)
			}
		})
	}
}

func TestSendingMoreGainsNoSpeed(t *testing.T) {
	bothWays(t, func(t *testing.T, w *walk) {
		p := w.join()
		for round := range 20 {
			w.play(p, 40, 0)
			w.play(p, 60, 1+round)
			if got, ticks := w.hero.Get().Position, int64(w.Server.NextTick()); got > ticks {
				t.Fatalf("%d inputs ran in %d ticks", got, ticks)
			}
		}
	})
}

func TestASkippedInputIsMergedIntoTheNext(t *testing.T) {
	q := predict.Queue[int]{Limit: 2, Merge: func(skipped, next int) int { return skipped | next }}
	q.Add(1, []int{1, 2, 4, 8})
	if got := drain(&q); len(got) != 2 || got[0] != 7 || got[1] != 8 {
		t.Errorf("ran %v", got)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
