package main

import (
	"math"

	"github.com/repwright/repwright/engine"
)

// serve sets a server's handlers, and returns its pawns.
func serve(server *engine.Server) *engine.Class[Pawn] {
	pawns, grenades := must(BindPawn(server)), must(BindGrenade(server))

	check(HandlePawnMove(pawns, mover(func(c engine.Call[Pawn], g Grenade) {
		grenades.Spawn(g, engine.OwnedBy(c.Entity))
	})))

	past := must(pawns.History())
	check(HandlePawnShoot(pawns, func(c engine.Call[Pawn], aim engine.Vec2) {
		for target, then := range past.At(c.Seen()) {
			if target.Alive() && math.Hypot(then.Position.X-aim.X, then.Position.Y-aim.Y) < 0.12 {
				target.Edit().Health -= 10
			}
		}
	}))
	return pawns
}
