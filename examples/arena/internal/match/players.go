package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/rooms"
	"github.com/repwright/repwright/examples/arena/internal/game"
)

const (
	// MainRoom is where those play who name no room.
	MainRoom = "main"
	// maxRecords bounds the scores that are kept for players who have left.
	maxRecords = 1000
)

type player struct {
	conn  *engine.Conn
	name  string
	pawn  *engine.Entity[game.Pawn]
	score *engine.Entity[game.Score]
}

// Login takes the token as the player's name. A game with accounts would check a signed ticket here.
func Login(_ context.Context, r rooms.Request) (a rooms.Admission[string], err error) {
	name := strings.TrimSpace(string(r.Token))
	switch {
	case name == "" || len(name) > game.MaxName:
		return a, fmt.Errorf("a name has 1 to %d bytes", game.MaxName)
	case !utf8.ValidString(name) || name != printable(name):
		return a, errors.New("a name has only printable characters")
	}
	return rooms.Admission[string]{Room: cmp.Or(r.Room, MainRoom), Player: name, PlayerID: name}, nil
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
	conn.SetName(name)
	p.pawn.SetName(name + "_pawn")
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

func (m *Match) say(call engine.Call[game.Room], text string) {
	text = strings.TrimSpace(printable(text))
	if text != "" {
		m.announce(m.playerOf(call.Sender).name, text)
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
