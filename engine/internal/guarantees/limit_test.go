package guarantees_test

import (
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
)

// spender is a client whose calls have a limit of five a second.
type spender struct {
	*game[talker]
	p     *player[talker]
	proxy *engine.Proxy[talker]
	ran   int
}

func newSpender(t *testing.T) *spender {
	s := &spender{game: newGame[talker](t, "Talker", talkers)}
	s.p = s.join()
	s.p.Impair(2, 0, 0)
	o := s.class.Spawn(talker{}, engine.OwnedBy(s.p.Conn))
	check(s.class.Handle("Spend", func(int) { s.ran++ }))
	s.Step(60)
	s.proxy = s.p.Find(o.ID())
	return s
}

// hiccups are ways in which calls come to arrive together. Each is given the tick, out of 300.
var hiccups = map[string]func(s *spender, tick int){
	"an outage":               func(s *spender, tick int) { s.p.Impair(2, 0, lossBetween(tick, 60, 150)) },
	"an outage of the uplink": func(s *spender, tick int) { s.p.Up.Loss = lossBetween(tick, 60, 150) },
	"a pause of the server":   func(s *spender, tick int) { s.Stalled = tick >= 60 && tick < 150 },
	"a slow server":           func(s *spender, tick int) { s.Stalled = tick%3 != 0 },
	"a queue that drains":     func(s *spender, tick int) { s.p.Up.Delay = max(2, min(tick/2, 180-tick)) },
	"loss and jitter":         func(s *spender, _ int) { s.p.Impair(2, 3, 0.3) },
}

func lossBetween(tick, first, end int) float64 {
	if tick >= first && tick < end {
		return 1
	}
	return 0
}

func (s *spender) play(hiccup func(*spender, int), every, calls int) {
	for tick := range 300 {
		hiccup(s, tick)
		for n := 0; n < calls && tick%every == 0; n++ {
			check(s.proxy.Call("Spend", 0))
		}
		s.Step(1)
	}
	s.Stalled = false
	s.Settle()
}

func TestCallsWithinTheirLimitRunHoweverTheyArrive(t *testing.T) {
	for name, hiccup := range hiccups {
		t.Run(name, func(t *testing.T) {
			s := newSpender(t)
			s.play(hiccup, 7, 1)
			equal(t, "the calls that ran", s.ran, 43)
		})
	}
}

func TestCallsWithinTheirLimitRunAfterAPauseInTheServersFirstTicks(t *testing.T) {
	s := &spender{game: newGame[talker](t, "Talker", talkers)}
	s.p = s.join()
	o := s.class.Spawn(talker{}, engine.OwnedBy(s.p.Conn))
	check(s.class.Handle("Spend", func(int) { s.ran++ }))
	s.Step(1)
	s.proxy = s.p.Find(o.ID())
	s.play(func(s *spender, tick int) { s.Stalled = tick < 90 }, 7, 1)
	equal(t, "the calls that ran", s.ran, 43)
}

func TestAFloodIsLimitedHoweverItArrives(t *testing.T) {
	s := newSpender(t)
	s.play(func(*spender, int) {}, 1, 3)
	equal(t, "the calls that ran in ten seconds", s.ran, 50)
	for name, hiccup := range hiccups {
		s := newSpender(t)
		s.play(hiccup, 1, 3)
		if s.ran > 55 {
			t.Errorf("with %s, %d calls ran in ten seconds", name, s.ran)
		}
	}
}

func TestAFastClientOfASlowServerIsNoFlood(t *testing.T) {
	s := newSpender(t)
	s.p.Impair(0, 0, 0)
	now := s.Now()
	for frame := range 8000 {
		now = now.Add(time.Millisecond)
		check(s.proxy.Call("Ask", 0))
		check(s.p.Client.Update(now))
		if frame%200 == 0 {
			s.Server.Tick(now)
		}
	}
	check(s.p.Conn.Err())
}
