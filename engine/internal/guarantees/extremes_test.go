package guarantees_test

import (
	"math"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
)

func TestStateArrivesAtTheExtremesOfBudgetAndRate(t *testing.T) {
	for name, c := range map[string]struct {
		budget engine.BitRate
		rate   float64
	}{
		"a packet every five seconds":        {1_000_000, 0.2},
		"no limit on bits":                   {math.MaxInt64, 0},
		"no limit on bits, a packet a while": {math.MaxInt64, 0.7},
	} {
		g := newGame[counter](t, "Counter", counters("acked"))
		p, o := g.join(), g.class.Spawn(counter{})
		p.Conn.SetBudget(c.budget)
		p.Conn.SetRate(c.rate)
		g.Step(600)
		o.Edit().A = 1
		g.Step(180)
		equal(t, "with "+name+", the value", p.sees(t, o).A, 1)
	}
}

func TestAClientWithAVeryHighFrameRateIsNoFlood(t *testing.T) {
	const framesPerTick, ticks = 100, 45
	g := newGame[talker](t, "Talker", talkers)
	p := g.join()
	o := g.class.Spawn(talker{}, engine.OwnedBy(p.Conn))
	ran := 0
	check(g.class.Handle("Ask", func(int) { ran++ }))
	g.Settle()
	p.Paused = true
	for range ticks {
		for frame := range framesPerTick {
			check(p.Find(o.ID()).Call("Ask", 0))
			check(p.Client.Update(g.Now().Add(time.Duration(frame) * time.Second / 30 / framesPerTick)))
		}
		g.Step(1)
	}
	p.Paused = false
	g.Settle()
	equal(t, "the calls that ran", ran, framesPerTick*ticks)
}
