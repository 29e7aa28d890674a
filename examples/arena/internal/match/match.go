// Package match is the arena's server side. It has no socket or clock: its room has those.
package match

import (
	"errors"
	"io/fs"
	"log/slog"
	"math/rand/v2"
	"slices"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/examples/arena/internal/game"
	"github.com/repwright/repwright/schema"
)

// A Room makes a match's server, and knows its players' names. A *rooms.Room[string] is one.
type Room interface {
	NewServer(*schema.Schema, engine.ServerOptions) (*engine.Server, error)
	Player(*engine.Conn) string
}

// Options configures a Match.
type Options struct {
	// SaveFile is where the world is kept between runs. Empty keeps nothing.
	SaveFile string
	// Seed chooses the layout of a new world, and where players appear.
	Seed uint64
	// Logger goes to the engine. Nil logs nothing.
	Logger *slog.Logger
}

// A Match is one running arena. One goroutine drives it.
type Match struct {
	Server *engine.Server

	saveFile string
	random   *rand.Rand

	pawns   *engine.Class[game.Pawn]
	bolts   *engine.Class[game.Bolt]
	pillars *engine.Class[game.Pillar]
	medkits *engine.Class[game.Medkit]
	scores  *engine.Class[game.Score]
	rooms   *engine.Class[game.Room]

	past    *engine.History[game.Pawn]
	room    *engine.Entity[game.Room]
	cover   []game.Pillar
	players []*player
	flying  []*bolt
}

// New starts a match in the saved world, or in a new one if none is saved.
func New(room Room, s *schema.Schema, o Options) (*Match, error) {
	m := &Match{saveFile: o.SaveFile, random: rand.New(rand.NewPCG(o.Seed, 0))}
	var err error
	m.Server, err = room.NewServer(s, engine.ServerOptions{
		OnConnect:    func(conn *engine.Conn) { m.join(conn, room.Player(conn)) },
		OnDisconnect: m.leave,
		Logger:       o.Logger,
	})
	if err != nil {
		return nil, err
	}
	if err := m.bind(); err != nil {
		return nil, err
	}
	if err := m.restore(); err != nil {
		return nil, err
	}
	m.room = m.rooms.Spawn(game.Room{})
	return m, nil
}

func (m *Match) bind() error {
	var errs [6]error
	m.pawns, errs[0] = game.BindPawn(m.Server)
	m.bolts, errs[1] = game.BindBolt(m.Server)
	m.pillars, errs[2] = game.BindPillar(m.Server)
	m.medkits, errs[3] = game.BindMedkit(m.Server)
	m.scores, errs[4] = game.BindScore(m.Server)
	m.rooms, errs[5] = game.BindRoom(m.Server)
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}
	m.past, errs[0] = m.pawns.History()
	return errors.Join(errs[0], game.HandlePawnMove(m.pawns, m.move), game.HandleRoomSay(m.rooms, m.say))
}

// restore fails on a damaged file rather than start a new world, whose first save would replace it.
func (m *Match) restore() error {
	err := fs.ErrNotExist
	if m.saveFile != "" {
		_, err = m.Server.LoadFile(m.saveFile)
	}
	if errors.Is(err, fs.ErrNotExist) {
		m.furnish()
	} else if err != nil {
		return err
	}
	for pillar := range m.pillars.All() {
		m.cover = append(m.cover, pillar.Get())
	}
	return nil
}

// Step plays one tick, after the players' inputs have run.
func (m *Match) Step() {
	m.flying = slices.DeleteFunc(m.flying, m.fly)
	m.offerMedkits()
}

// Empty reports that nobody is playing.
func (m *Match) Empty() bool { return len(m.players) == 0 }

// Save writes the world to the save file, if there is one.
func (m *Match) Save() error {
	if m.saveFile == "" {
		return nil
	}
	for _, p := range m.players {
		p.notePlace()
	}
	return m.Server.SaveFile(m.saveFile, engine.SaveOptions{})
}
