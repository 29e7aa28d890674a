package match

import (
	"slices"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/examples/arena/internal/game"
)

const (
	boltSpeed   = 24.0 // units a second: a tick's flight is less than a pawn's width
	boltDamage  = 25
	reloadTicks = 8
	medkitTicks = 10 * game.TickRate // until a taken one is back
	medkitReach = 1.5
)

type bolt struct {
	*engine.Entity[game.Bolt]
	shooter *player
}

func (m *Match) fire(p *player) {
	p.reload = reloadTicks
	pawn := p.pawn.Get()
	m.flying = append(m.flying, bolt{shooter: p, Entity: m.bolts.Spawn(game.Bolt{
		Position: pawn.Position,
		Velocity: game.Ahead(engine.Vec2{}, pawn.Aim, boltSpeed),
	})})
}

// flyBolts moves every bolt. That sends nothing, since a bolt's fields are initial_only.
func (m *Match) flyBolts() {
	m.flying = slices.DeleteFunc(m.flying, func(b bolt) bool {
		at, velocity := b.Get().Position, b.Get().Velocity
		at.X += velocity.X / game.TickRate
		at.Y += velocity.Y / game.TickRate
		if victim := m.playerNear(at, game.PawnRadius, func(p *player) bool { return p != b.shooter }); victim != nil {
			m.hurt(victim, b.shooter)
		} else if !game.Blocked(at, m.cover) {
			b.Edit().Position = at
			return false
		}
		b.Destroy()
		return true
	})
}

func (m *Match) hurt(victim, shooter *player) {
	pawn := victim.pawn.Edit()
	if pawn.Health -= boltDamage; pawn.Health > 0 {
		return
	}
	pawn.Health, pawn.Position = game.FullHealth, m.openSpot()
	victim.score.Edit().Deaths++
	if shooter.score.Alive() {
		shooter.score.Edit().Kills++
	}
	m.announce("", shooter.name+" got "+victim.name)
}

func (m *Match) offerMedkits() {
	hurt := func(p *player) bool { return p.pawn.Get().Health < game.FullHealth }
	for medkit := range m.medkits.All() {
		if medkit.Get().BackIn > 0 {
			medkit.Edit().BackIn--
		} else if taker := m.playerNear(medkit.Get().Position, medkitReach, hurt); taker != nil {
			taker.pawn.Edit().Health = game.FullHealth
			medkit.Edit().BackIn = medkitTicks
		}
	}
}

func (m *Match) playerNear(at engine.Vec2, reach float64, eligible func(*player) bool) *player {
	for _, p := range m.players {
		if game.Distance(p.pawn.Get().Position, at) <= reach && eligible(p) {
			return p
		}
	}
	return nil
}
