package match

import (
	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/examples/arena/internal/game"
)

const (
	boltDamage  = 25
	medkitTicks = 10 * game.TickRate // until a taken one is back
	medkitReach = 1.5
	// rewindReach is how far a pawn can run within its `history`, and its radius.
	rewindReach = game.RunSpeed/2 + game.PawnRadius
)

type bolt struct {
	*engine.Entity[game.Bolt]
	shooter *player
	seen    engine.Viewpoint // what the shooter was drawing, when it drew the bolt where that is now
	fired   engine.Tick
}

// move runs a player's input. The engine calls it once a tick for each.
func (m *Match) move(call engine.Call[game.Pawn], in game.Input) {
	shot, fired := game.Act(call.Edit(), in, m.cover)
	if fired {
		entity := m.bolts.Spawn(shot, engine.OwnedBy(call.Entity))
		m.flying = append(m.flying, &bolt{entity, m.playerOf(call.Sender), call.Seen(), m.Server.NextTick()})
	}
}

// fly moves a bolt, and reports whether that ended it. Moving sends nothing, since its position is initial_only.
func (m *Match) fly(b *bolt) (ended bool) {
	state := b.Get()
	if b.fired < m.Server.NextTick() {
		state.Position.X += state.Velocity.X / game.TickRate
		state.Position.Y += state.Velocity.Y / game.TickRate
		b.seen.Moment++
	}
	victim := m.playerNear(state.Position, rewindReach, func(p *player) bool {
		then, there := m.past.Of(p.pawn, b.seen)
		return there && p != b.shooter && game.Distance(then.Position, state.Position) <= game.PawnRadius
	})
	if victim != nil {
		m.hurt(victim, b.shooter)
	} else if !game.Blocked(state.Position, m.cover) {
		b.Edit().Position = state.Position
		return false
	}
	b.Destroy()
	return true
}

func (m *Match) hurt(victim, shooter *player) {
	pawn := victim.pawn.Edit()
	pawn.Health -= boltDamage
	if pawn.Health > 0 {
		return
	}
	pawn.Health, pawn.Position = game.FullHealth, m.openSpot()
	victim.pawn.Teleport()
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
