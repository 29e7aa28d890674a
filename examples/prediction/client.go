package main

import (
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/schema"
)

// player is a client, with its objects.
type player struct {
	client   *engine.Client
	pawns    *engine.Mirror[Pawn]
	grenades *engine.Mirror[Grenade]
}

func join(s *schema.Schema, link engine.Link) player {
	client := must(engine.NewClient(s, link, engine.ClientOptions{Timeline: true}))
	pawns := must(WatchPawn(client, engine.Hooks[Pawn]{}))
	grenades := must(WatchGrenade(client, engine.Hooks[Grenade]{}))
	grenades.PredictSpawns(func(guess, arrived Grenade) bool { return guess.Input == arrived.Input })
	check(PredictPawnMove(pawns, mover(func(_ engine.Call[Pawn], g Grenade) {
		check(grenades.SpawnPredicted(g))
	})))
	return player{client, pawns, grenades}
}

// frame plays and draws one frame.
func (p player) frame(now time.Time, run int, throw bool, draw func(engine.Vec2)) {
	client, pawns, grenades := p.client, p.pawns, p.grenades

	check(client.Receive(now))
	for range client.InputsDue() {
		for pawn := range pawns.All() {
			if pawn.Owned() {
				check(CallPawnMove(pawn, run, throw))
			}
		}
	}
	client.Send(now)
	for pawn := range pawns.AllShown() {
		draw(pawn.Shown().Position)
	}
	for grenade := range grenades.AllShown() {
		draw(grenade.Shown().Position)
	}
}
