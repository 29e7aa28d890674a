package guarantees_test

import (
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
