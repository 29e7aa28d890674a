package match

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/capture"
	"github.com/repwright/repwright/engine/predict"
	"github.com/repwright/repwright/examples/arena/internal/game"
)

const (
	// maxRecords bounds the scores that are kept for players who have left.
	maxRecords = 1000
)

type player struct {
	conn  *engine.Conn
	name  string
	pawn  *engine.Entity[game.Pawn]
	score *engine.Entity[game.Score]

	inputs predict.Queue[game.Input]
	reload int // inputs until it can fire again
}

// admit takes the token as the player's name. A game with accounts would check a signed ticket here.
func (m *Match) admit(conn *engine.Conn, token []byte) error {
	name := strings.TrimSpace(string(token))
	switch {
	case name == "" || len(name) > game.MaxName:
		return fmt.Errorf("a name has 1 to %d bytes", game.MaxName)
	case !utf8.ValidString(name) || name != printable(name):
		return errors.New("a name has only printable characters")
	case slices.ContainsFunc(m.players, func(p *player) bool { return p.name == name }):
		return fmt.Errorf("%s is already playing", name)
	}
	m.join(conn, name)
	return nil
}

func (m *Match) playerOf(conn *engine.Conn) *player {
	return m.players[slices.IndexFunc(m.players, func(p *player) bool { return p.conn == conn })]
}

func (m *Match) join(conn *engine.Conn, name string) {
	p := &player{conn: conn, name: name, score: m.record(name)}
	p.score.Edit().Online = true
	start := game.Pawn{Name: p.name, Health: game.FullHealth, Position: p.score.Get().LeftAt}
	p.pawn = m.pawns.Spawn(start, engine.OwnedBy(conn))
	m.players = append(m.players, p)
	capture.NameClient(m.Server, conn, name)
	capture.NameObject(m.Server, p.pawn.Object, name+"_pawn")
	conn.SetViews(engine.ViewFrom(p.pawn.Object))
	m.announce("", p.name+" joined")
}

func (m *Match) leave(conn *engine.Conn, _ error) {
	p := m.playerOf(conn)
	m.players = slices.DeleteFunc(m.players, func(other *player) bool { return other == p })
	p.notePlace()
	p.score.Edit().Online = false
	p.pawn.Destroy()
	m.announce("", p.name+" left")
}

func (p *player) notePlace() { p.score.Edit().LeftAt = p.pawn.Get().Position }

// record returns the score kept under a name, or a new one.
func (m *Match) record(name string) *engine.Entity[game.Score] {
	var weakest *engine.Entity[game.Score]
	records := 0
	for score := range m.scores.All() {
		if score.Get().Name == name {
			return score
		}
		if records++; !score.Get().Online && (weakest == nil || score.Get().Kills < weakest.Get().Kills) {
			weakest = score
		}
	}
	if records >= maxRecords {
		weakest.Destroy()
	}
	return m.scores.Spawn(game.Score{Name: name, LeftAt: m.openSpot()})
}

func (m *Match) move(call engine.Call[game.Pawn], first int64, inputs []game.Input) {
	m.playerOf(call.Sender).inputs.Add(predict.Number(first), inputs)
}

// act runs the player's inputs for this tick.
func (m *Match) act(p *player) {
	for in := range p.inputs.Due() {
		pawn := p.pawn.Edit()
		pawn.Position, pawn.Aim = game.Step(pawn.Position, in, m.cover), in.Aim
		pawn.LastInput = int64(p.inputs.Applied())
		if p.reload = max(p.reload-1, 0); in.Fire && p.reload == 0 {
			m.fire(p)
		}
	}
}

func (m *Match) say(call engine.Call[game.Pawn], text string) {
	if text = strings.TrimSpace(printable(text)); text != "" {
		m.announce(call.Get().Name, text)
	}
}

func (m *Match) announce(speaker, text string) {
	_ = game.CallRoomChat(m.room, speaker, text) // fails only once the room is destroyed
}

// printable drops the characters that could break a line or steer a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return -1
	}, text)
}
