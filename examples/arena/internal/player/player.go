// Package player is the arena's client side, with no window: the desktop client and the bots both play
// through it.
package player

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/rooms"
	"github.com/repwright/repwright/engine/udp"
	"github.com/repwright/repwright/engine/ws"
	"github.com/repwright/repwright/examples/arena/internal/game"
	"github.com/repwright/repwright/schema"
)

const chatLines = 6

// A Player is one connection to a match. One goroutine drives it.
type Player struct {
	client  *engine.Client
	pawns   *engine.Mirror[game.Pawn]
	bolts   *engine.Mirror[game.Bolt]
	medkits *engine.Mirror[game.Medkit]
	scores  *engine.Mirror[game.Score]
	rooms   *engine.Mirror[game.Room]
	cover   []game.Pillar
	chat    []Line

	own *engine.Proxy[game.Pawn] // nil until it arrives
	aim float64
	// spent holds the player's own bolts that it has seen hit something, until the server removes them.
	spent map[*engine.Proxy[game.Bolt]]bool
}

// Dial joins a room of the server at addr: a ws:// or wss:// URL, or else a UDP address. It reconnects by itself.
func Dial(ctx context.Context, s *schema.Schema, addr, room, name string) (*Player, error) {
	link, err := rooms.Dial(ctx, addr, rooms.DialOptions{Room: room, Token: []byte(name), Connect: connect})
	if err != nil {
		return nil, err
	}
	return New(s, link, link.ClientOptions(engine.ClientOptions{}))
}

func connect(ctx context.Context, addr string) (engine.Link, error) {
	if strings.Contains(addr, "://") {
		return ws.Dial(ctx, addr, ws.Options{})
	}
	return udp.Dial(ctx, addr, udp.Options{})
}

// New joins the match at the other end of a link.
func New(s *schema.Schema, link engine.Link, options engine.ClientOptions) (*Player, error) {
	options.Timeline = true
	client, err := engine.NewClient(s, link, options)
	if err != nil {
		return nil, errors.Join(err, link.Close())
	}
	p := &Player{client: client, spent: map[*engine.Proxy[game.Bolt]]bool{}}
	var errs [6]error
	p.pawns, errs[0] = game.WatchPawn(client, engine.Hooks[game.Pawn]{Spawn: p.possess})
	p.bolts, errs[1] = game.WatchBolt(client, engine.Hooks[game.Bolt]{
		ShownRemove: func(bolt *engine.Proxy[game.Bolt], _ engine.RemoveReason) { delete(p.spent, bolt) },
	})
	p.medkits, errs[2] = game.WatchMedkit(client, engine.Hooks[game.Medkit]{})
	p.scores, errs[3] = game.WatchScore(client, engine.Hooks[game.Score]{})
	p.rooms, errs[4] = game.WatchRoom(client, engine.Hooks[game.Room]{})
	_, errs[5] = game.WatchPillar(client, engine.Hooks[game.Pillar]{
		Spawn: func(pillar *engine.Proxy[game.Pillar]) { p.cover = append(p.cover, pillar.Get()) },
	})
	if err := errors.Join(errs[:]...); err != nil {
		return nil, errors.Join(err, client.Close())
	}
	p.bolts.PredictSpawns(func(guess, arrived game.Bolt) bool { return guess.Input == arrived.Input })
	return p, errors.Join(game.PredictPawnMove(p.pawns, p.move), p.rooms.HandleShown("Chat", p.hear))
}

// Update takes what the server has sent, and acts on the input once for each tick that has passed. Call it
// every frame. The error is why the connection ended.
func (p *Player) Update(now time.Time, in game.Input) error {
	p.aim = in.Aim
	err := p.client.Receive(now)
	for range p.client.InputsDue() {
		if err == nil && p.own != nil && p.own.Replicated() {
			err = game.CallPawnMove(p.own, in)
		}
	}
	p.client.Send(now)
	return err
}

// move predicts an input.
func (p *Player) move(call engine.Call[game.Pawn], in game.Input) {
	bolt, fired := game.Act(call.Edit(), in, p.cover)
	if fired {
		_ = p.bolts.SpawnPredicted(bolt) // it fails only outside a prediction
	}
}

// Say sends a line of chat.
func (p *Player) Say(text string) error {
	for room := range p.rooms.All() {
		return game.CallRoomSay(room, text)
	}
	return errors.New("not in the match yet")
}

// Close leaves the match.
func (p *Player) Close() error { return p.client.Close() }

func (p *Player) possess(pawn *engine.Proxy[game.Pawn]) {
	if pawn.Owned() {
		p.own = pawn
	}
}

func (p *Player) hear(speaker, text string) {
	p.chat = append(p.chat[max(len(p.chat)+1-chatLines, 0):], Line{speaker, text})
}
