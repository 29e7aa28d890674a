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
	for pawn := range p.pawns.AllShown() {
		if pawn != p.own {
			s.Others = append(s.Others, pawn.Shown())
		}
	}
	if s.Playing {
		s.Own = p.own.Shown()
		s.Own.Aim = p.aim
	}
	for bolt := range p.bolts.AllShown() {
		at := bolt.Shown().Position
		touches := func(pawn game.Pawn) bool { return game.Distance(at, pawn.Position) <= game.PawnRadius }
		if bolt.Owned() && (game.Blocked(at, p.cover) || slices.ContainsFunc(s.Others, touches)) {
			p.spent[bolt] = true
		}
		if !p.spent[bolt] {
			s.Bolts = append(s.Bolts, at)
		}
	}
	for medkit := range p.medkits.AllShown() {
		s.Medkits = append(s.Medkits, medkit.Get().Position)
	}
	for score := range p.scores.AllShown() {
		s.Scores = append(s.Scores, score.Shown())
	}
	slices.SortFunc(s.Scores, func(a, b game.Score) int {
		return cmp.Or(cmp.Compare(b.Kills, a.Kills), cmp.Compare(a.Deaths, b.Deaths), cmp.Compare(a.Name, b.Name))
	})
	return s
}
