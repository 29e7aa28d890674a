// Package player is the arena's client side, with no window: the desktop client and the bots both play
// through it.
package player

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/predict"
	"github.com/repwright/repwright/engine/udp"
	"github.com/repwright/repwright/engine/ws"
	"github.com/repwright/repwright/examples/arena/internal/game"
	"github.com/repwright/repwright/schema"
)

const (
	chatLines = 6
	// maxBehind is how much time a player makes up for after a pause. The server would drop more inputs.
	maxBehind = 4 * game.TickTime
)

// A Player is one connection to a match. One goroutine drives it.
type Player struct {
	client  *engine.Client
	pawns   *engine.Mirror[game.Pawn]
	bolts   *engine.Mirror[game.Bolt]
	medkits *engine.Mirror[game.Medkit]
	scores  *engine.Mirror[game.Score]
	cover   []game.Pillar
	chat    []Line

	own       *engine.Proxy[game.Pawn] // nil until it arrives
	predictor *predict.Predictor[engine.Vec2, game.Input]
	before    engine.Vec2 // the predicted position one input ago
	aim       float64
	now       time.Time
	stepped   time.Time // when the last input was due
}

// Dial joins the match at addr: a ws:// or wss:// URL, or else a UDP address.
func Dial(ctx context.Context, s *schema.Schema, addr, name string) (*Player, error) {
	var link engine.Link
	var err error
	if strings.Contains(addr, "://") {
		link, err = ws.Dial(ctx, addr, ws.Options{})
	} else {
		link, err = udp.Dial(ctx, addr, udp.Options{})
	}
	if err != nil {
		return nil, err
	}
	p, err := New(s, link, name)
	if err != nil {
		link.Close()
	}
	return p, err
}

// New joins the match at the other end of a link.
func New(s *schema.Schema, link engine.Link, name string) (*Player, error) {
	client, err := engine.NewClient(s, link, engine.ClientOptions{Token: []byte(name)})
	if err != nil {
		return nil, err
	}
	p := &Player{client: client}
	var rooms *engine.Mirror[game.Room]
	var errs [6]error
	p.pawns, errs[0] = game.WatchPawn(client, engine.Hooks[game.Pawn]{Spawn: p.possess, Update: p.correct})
	p.bolts, errs[1] = game.WatchBolt(client, engine.Hooks[game.Bolt]{})
	p.medkits, errs[2] = game.WatchMedkit(client, engine.Hooks[game.Medkit]{})
	p.scores, errs[3] = game.WatchScore(client, engine.Hooks[game.Score]{})
	rooms, errs[4] = game.WatchRoom(client, engine.Hooks[game.Room]{})
	_, errs[5] = game.WatchPillar(client, engine.Hooks[game.Pillar]{
		Spawn: func(pillar *engine.Proxy[game.Pillar]) { p.cover = append(p.cover, pillar.Get()) },
	})
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	return p, game.HandleRoomChat(rooms, p.hear)
}

// Update takes what the server has sent, and acts on the input once for each tick that has passed. Call it
// every frame. The error is why the connection ended.
func (p *Player) Update(now time.Time, in game.Input) error {
	p.now, p.aim = now, in.Aim
	if err := p.client.Receive(now); err != nil {
		return err
	}
	if p.own != nil && now.Sub(p.stepped) >= game.TickTime {
		if now.Sub(p.stepped) > maxBehind {
			p.stepped = now.Add(-maxBehind)
		}
		for ; now.Sub(p.stepped) >= game.TickTime; p.stepped = p.stepped.Add(game.TickTime) {
			p.before = p.predictor.State()
			p.predictor.Apply(in)
		}
		first, inputs := p.predictor.Unconfirmed()
		if err := game.CallPawnMove(p.own, int64(first), inputs); err != nil {
			return err
		}
	}
	p.client.Send(now)
	return nil
}

// Say sends a line of chat.
func (p *Player) Say(text string) error {
	if p.own == nil {
		return errors.New("not in the match yet")
	}
	return game.CallPawnSay(p.own, text)
}

// Close leaves the match.
func (p *Player) Close() error { return p.client.Close() }

func (p *Player) possess(pawn *engine.Proxy[game.Pawn]) {
	if pawn.Role() != engine.RoleAutonomous {
		return
	}
	step := func(at engine.Vec2, in game.Input) engine.Vec2 { return game.Step(at, in, p.cover) }
	p.own, p.before, p.stepped = pawn, pawn.Get().Position, p.now
	p.predictor = predict.New(p.before, step, predict.Options{Redundancy: 8})
}

func (p *Player) correct(pawn *engine.Proxy[game.Pawn]) {
	if pawn != p.own {
		return
	}
	predicted := p.predictor.State()
	actual := p.predictor.Correct(pawn.Get().Position, predict.Number(pawn.Get().LastInput))
	p.before.X += actual.X - predicted.X
	p.before.Y += actual.Y - predicted.Y
}

func (p *Player) hear(_ engine.Call[game.Room], speaker, text string) {
	p.chat = append(p.chat[max(len(p.chat)+1-chatLines, 0):], Line{speaker, text})
}
