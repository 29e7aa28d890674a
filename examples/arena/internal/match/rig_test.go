package match_test

import (
	"bytes"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/repwright/repwright/examples/arena/internal/game"
	"github.com/repwright/repwright/examples/arena/internal/match"
	"github.com/repwright/repwright/examples/arena/internal/player"
)

// A rig plays a match on a virtual clock, over links with a delay of 100 ms each way and 10% loss.
type rig struct {
	t      *testing.T
	match  *match.Match
	now    time.Time
	random *rand.Rand
	seats  []*seat
}

type seat struct {
	*player.Player
	think func(player.Scene) game.Input
	ended error
}

func (s *seat) hold(in game.Input) { s.think = func(player.Scene) game.Input { return in } }

func newRig(t *testing.T, o match.Options) *rig {
	t.Helper()
	m, err := newMatch(o)
	check(t, err)
	return &rig{t: t, match: m, now: time.Unix(0, 0), random: rand.New(rand.NewPCG(1, 2))}
}

func newMatch(o match.Options) (*match.Match, error) {
	s, err := game.Schema()
	if err != nil {
		return nil, err
	}
	return match.New(s, o)
}

// join adds a player who stands still, and lets it settle in.
func (r *rig) join(name string) *seat {
	r.t.Helper()
	var up, down []packet
	r.match.Server.Attach(&link{r, &up, &down})
	p, err := player.New(&link{r, &down, &up}, name)
	check(r.t, err)
	s := &seat{Player: p}
	s.hold(game.Input{})
	r.seats = append(r.seats, s)
	r.play(2 * time.Second)
	return s
}

func (r *rig) play(d time.Duration) {
	for range d / game.TickTime {
		r.now = r.now.Add(game.TickTime)
		for _, s := range r.seats {
			s.ended = s.Update(r.now, s.think(s.Scene()))
		}
		r.match.Tick(r.now)
	}
}

type packet struct {
	bytes []byte
	due   time.Time
}

type link struct {
	rig     *rig
	in, out *[]packet
}

func (l *link) Send(p []byte) {
	if l.rig.random.IntN(10) > 0 {
		*l.out = append(*l.out, packet{bytes.Clone(p), l.rig.now.Add(100 * time.Millisecond)})
	}
}

func (l *link) Receive() ([]byte, error) {
	if len(*l.in) == 0 || (*l.in)[0].due.After(l.rig.now) {
		return nil, nil
	}
	next := (*l.in)[0]
	*l.in = (*l.in)[1:]
	return next.bytes, nil
}

func (l *link) Close() error { return nil }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
