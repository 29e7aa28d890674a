// Command prediction is the game of docs/prediction.md: a server and a client in one process, 150 ms apart.
package main

import (
	"fmt"
	"log"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/memlink"
)

//go:generate go run -tags headless github.com/repwright/repwright export design.yaml --as go --package main -o schema.go

func main() {
	s, now := must(Schema()), time.Unix(0, 0)
	network := memlink.New(memlink.Options{Now: func() time.Time { return now }})
	pipe := network.Pipe(memlink.Conditions{Delay: 65 * time.Millisecond, Jitter: 20 * time.Millisecond})

	server := must(engine.NewServer(s, engine.ServerOptions{}))
	pawns := serve(server)
	hero := pawns.Spawn(pawns.Defaults(), engine.OwnedBy(server.Attach(pipe.Server)))
	target := pawns.Spawn(Pawn{Position: engine.Vec2{Y: 5}, Health: 100})
	p := join(s, pipe.Client)

	// play runs some ticks, and returns what the last one drew.
	play := func(ticks, run int, throw bool) (drawn []engine.Vec2) {
		for range ticks {
			now, drawn = now.Add(time.Second/30), nil
			target.Edit().Position.X += 8.0 / 30
			server.Tick(now)
			p.frame(now, run, throw, func(at engine.Vec2) { drawn = append(drawn, at) })
		}
		return drawn
	}
	play(90, 0, false)

	drawn := play(3, 1, false)
	fmt.Println("The hero is drawn running before the server knows:", drawn[0].X > 0 && hero.Get().Position.X == 0)
	fmt.Println("Things drawn as it throws:", len(play(1, 0, true)))
	drawn = play(30, 0, false)
	fmt.Println("Things drawn a second later:", len(drawn))

	check(CallPawnShoot(p.pawns.Find(hero.ID()), drawn[1]))
	play(30, 0, false)
	fmt.Println("The running target's health after a shot at where it was drawn:", target.Get().Health)
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
