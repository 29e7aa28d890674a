package guarantees_test

import (
	"slices"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
)

func TestWhatPilesUpWhileTheServerPausesIsNoFlood(t *testing.T) {
	g := newGame[talker](t, "Talker", talkers)
	p := g.join()
	o := g.class.Spawn(talker{}, engine.OwnedBy(p.Conn))
	ran := 0
	check(g.class.Handle("Ask", func(int) { ran++ }))
	g.Settle()

	const frames = 180 // three seconds
	now := g.Now()
	for n := range frames {
		now = now.Add(time.Second / 60)
		check(p.Find(o.ID()).Call("Ask", n))
		check(p.Client.Update(now))
	}
	for range 5 {
		g.Server.Tick(now)
		now = now.Add(time.Second / 30)
	}
	if err := p.Conn.Err(); err != nil || ran != frames {
		t.Errorf("%d of %d calls ran, and the connection's error is %v", ran, frames, err)
	}
}

func TestALateJoinerGetsTenThousandObjectsWithinItsBudgetAndTheOthersDoNotNotice(t *testing.T) {
	const budget = 256_000
	run := func(late bool) []int64 {
		g := newGame[mover](t, "Mover", movers)
		old, all := g.join(), spawnMovers(g.class, 10_000)
		g.Settle()
		if !late {
			return churn(g, old, all[:20], 240)
		}
		p := g.join()
		p.Impair(2, 1, 0.05)
		p.Conn.SetBudget(budget)
		var sent []int64
		for range 8 {
			before := p.Conn.Stats().BytesSent
			sent = append(sent, churn(g, old, all[:20], 30)...)
			if bytes := p.Conn.Stats().BytesSent - before; bytes > budget/8+engine.MaxPacket {
				t.Errorf("a second took %d bytes", bytes)
			}
		}
		if !p.Client.Synced() || p.Len() != len(all) {
			t.Errorf("after 8 s the late joiner has %d objects; in sync: %v", p.Len(), p.Client.Synced())
		}
		return sent
	}
	if !slices.Equal(run(true), run(false)) {
		t.Error("the late joiner changed what another client was sent")
	}
}
