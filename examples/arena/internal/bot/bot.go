// Package bot plays the arena. A bot is an ordinary client, and knows only what it was sent.
package bot

import (
	"context"
	"math"
	"math/rand/v2"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/examples/arena/internal/game"
	"github.com/repwright/repwright/examples/arena/internal/player"
)

const (
	firingRange = 18.0
	duelRange   = 9.0 // nearer than this, it circles its enemy
	aimError    = 9.0 // degrees, one standard deviation
)

// A Bot chooses inputs.
type Bot struct {
	random *rand.Rand
	side   float64 // 1 or -1: which way it goes round things
}

// New returns a bot whose whims follow from the seed.
func New(seed uint64) *Bot { return &Bot{random: rand.New(rand.NewPCG(seed, 1)), side: 1} }

// Play drives a player in real time until ctx or the connection ends, and then closes it.
func (b *Bot) Play(ctx context.Context, p *player.Player) error {
	defer p.Close()
	ticker := time.NewTicker(game.TickTime)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case now := <-ticker.C:
			if err := p.Update(now, b.Think(p.Scene())); err != nil {
				return err
			}
		}
	}
}

// Think returns the input for one tick: fight the nearest enemy, but fetch a medkit when badly hurt.
func (b *Bot) Think(s player.Scene) game.Input {
	if b.random.IntN(2*game.TickRate) == 0 {
		b.side = -b.side
	}
	here := s.Own.Position
	enemies := make([]engine.Vec2, len(s.Others))
	for i, other := range s.Others {
		enemies[i] = other.Position
	}
	enemy, distance := nearest(here, enemies)
	heading := game.Bearing(here, enemy)
	in := game.Input{
		Aim:  heading + b.random.NormFloat64()*aimError,
		Fire: distance < firingRange && !game.Blocked(game.Ahead(here, heading, distance/2), s.Pillars),
	}
	if distance < duelRange {
		heading += 90 * b.side
	}
	if s.Own.Health <= game.FullHealth/4 && len(s.Medkits) > 0 {
		medkit, _ := nearest(here, s.Medkits)
		heading = game.Bearing(here, medkit)
	}
	if game.Blocked(game.Ahead(here, heading, 2*game.PawnRadius), s.Pillars) {
		heading += 90 * b.side
	}
	toward := game.Ahead(engine.Vec2{}, heading, 1)
	in.Right, in.Up = int(math.Round(toward.X)), int(math.Round(toward.Y))
	return in
}

// nearest returns the closest point. With none, it is the middle of the floor, at an infinite distance.
func nearest(here engine.Vec2, points []engine.Vec2) (closest engine.Vec2, distance float64) {
	distance = math.Inf(1)
	for _, at := range points {
		if d := game.Distance(here, at); d < distance {
			closest, distance = at, d
		}
	}
	return closest, distance
}
