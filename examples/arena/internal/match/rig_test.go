package match_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/repwright/repwright/engine/memlink"
	"github.com/repwright/repwright/examples/arena/internal/game"
	"github.com/repwright/repwright/examples/arena/internal/match"
	"github.com/repwright/repwright/examples/arena/internal/player"
)

// A rig plays a match on a virtual clock, over links with a delay of 100 ms each way and 10% loss.
type rig struct {
	t       *testing.T
	match   *match.Match
	now     time.Time
	network *memlink.Network
	random  *rand.Rand
	seats   []*seat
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
	r := &rig{t: t, match: m, now: time.Unix(0, 0), random: rand.New(rand.NewPCG(1, 2))}
	r.network = memlink.New(memlink.Options{Now: func() time.Time { return r.now }})
	m.Server.Listen(r.network)
	return r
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
	pipe := r.network.Dial(memlink.Conditions{Delay: 100 * time.Millisecond, Loss: 0.1})
	design, err := game.Schema()
	check(r.t, err)
	p, err := player.New(design, pipe.Client, name)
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

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
