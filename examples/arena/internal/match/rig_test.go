package match_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/memlink"
	"github.com/repwright/repwright/examples/arena/internal/game"
	"github.com/repwright/repwright/examples/arena/internal/match"
	"github.com/repwright/repwright/examples/arena/internal/player"
	"github.com/repwright/repwright/schema"
)

// A rig plays a match on a virtual clock, over links with a delay of 100 ms each way and 10% loss.
type rig struct {
	t       *testing.T
	match   *match.Match
	now     time.Time
	network *memlink.Network
	random  *rand.Rand
	seats   []*seat
	names   map[*engine.Conn]string
	link    memlink.Conditions // of those who join from now on
}

// NewServer and Player make the rig the match's room.
func (r *rig) NewServer(s *schema.Schema, o engine.ServerOptions) (*engine.Server, error) {
	return engine.NewServer(s, o)
}

func (r *rig) Player(conn *engine.Conn) string { return r.names[conn] }

type seat struct {
	*player.Player
	think func(player.Scene) game.Input
	ended error
}

func (s *seat) hold(in game.Input) { s.think = func(player.Scene) game.Input { return in } }

func newRig(t *testing.T, o match.Options) *rig {
	t.Helper()
	r := &rig{t: t, now: time.Unix(0, 0), random: rand.New(rand.NewPCG(1, 2)), names: map[*engine.Conn]string{}}
	r.network = memlink.New(memlink.Options{Now: func() time.Time { return r.now }})
	r.link = memlink.Conditions{Delay: 100 * time.Millisecond, Loss: 0.1}
	var err error
	r.match, err = match.New(r, design(t), o)
	check(t, err)
	return r
}

func design(t *testing.T) *schema.Schema {
	t.Helper()
	s, err := game.Schema()
	check(t, err)
	return s
}

// join adds a player who stands still, and lets it settle in.
func (r *rig) join(name string) *seat {
	r.t.Helper()
	pipe := r.network.Pipe(r.link)
	r.names[r.match.Server.Attach(pipe.Server)] = name
	p, err := player.New(design(r.t), pipe.Client, engine.ClientOptions{})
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
		r.match.Server.Receive(r.now)
		r.match.Step()
		r.match.Server.Tick(r.now)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
