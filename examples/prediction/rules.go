package main

import "github.com/repwright/repwright/engine"

// mover returns the handler of Move, which both sides run. They differ only in how they spawn.
func mover(spawn func(engine.Call[Pawn], Grenade)) func(engine.Call[Pawn], int, bool) {
	return func(c engine.Call[Pawn], run int, throw bool) {
		pawn := c.Edit()
		pawn.Position.X += 0.25 * float64(run)
		if throw {
			spawn(c, Grenade{Position: pawn.Position, Input: pawn.LastInput})
		}
	}
}
