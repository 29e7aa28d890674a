package player

import (
	"cmp"
	"slices"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/examples/arena/internal/game"
)

// A Scene is what a player sees at one moment.
type Scene struct {
	// Playing is false until the player's own pawn has arrived.
	Playing bool
	// Own is predicted, and so ahead of the server.
	Own game.Pawn
	// Others are interpolated, and so a little behind it.
	Others  []game.Pawn
	Bolts   []engine.Vec2
	Medkits []engine.Vec2
	Pillars []game.Pillar
	Scores  []game.Score // best first
	Chat    []Line       // oldest first
	Link    engine.LinkStats
}

// A Line is one line of chat. The game's own lines have no speaker.
type Line struct{ Speaker, Text string }

// Scene returns the world as of the last Update.
func (p *Player) Scene() Scene {
	s := Scene{Playing: p.own != nil, Pillars: p.cover, Chat: p.chat, Link: p.client.Stats()}
	for pawn := range p.pawns.All() {
		if pawn == p.own {
			s.Own = pawn.Get()
			s.Own.Position, s.Own.Aim = p.betweenInputs(), p.aim
		} else {
			s.Others = append(s.Others, pawn.Shown())
		}
	}
	for bolt := range p.bolts.All() {
		s.Bolts = append(s.Bolts, bolt.Shown().Position)
	}
	for medkit := range p.medkits.All() {
		s.Medkits = append(s.Medkits, medkit.Get().Position)
	}
	for score := range p.scores.All() {
		s.Scores = append(s.Scores, score.Get())
	}
	slices.SortFunc(s.Scores, func(a, b game.Score) int {
		return cmp.Or(cmp.Compare(b.Kills, a.Kills), cmp.Compare(a.Deaths, b.Deaths), cmp.Compare(a.Name, b.Name))
	})
	return s
}

// betweenInputs spreads the last predicted step over the frames of its tick.
func (p *Player) betweenInputs() engine.Vec2 {
	part := min(float64(p.now.Sub(p.stepped))/float64(game.TickTime), 1)
	after := p.predictor.State()
	return engine.Vec2{X: p.before.X + (after.X-p.before.X)*part, Y: p.before.Y + (after.Y-p.before.Y)*part}
}
