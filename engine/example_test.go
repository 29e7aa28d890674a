package engine_test

import (
	"bytes"
	"fmt"
	"log"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/memlink"
	"github.com/repwright/repwright/schema"
)

const exampleSchema = `
format: 1
classes:
  Pawn:
    role: autonomous
    fields:
      position: {type: vec3, range: [-512, 512], precision: 0.5, save: true}
      health: {type: int, range: [0, 100], default: 100, notify: true, save: true}
    calls:
      Heal: {to: server, reliable: true, args: {amount: {type: int, range: [1, 25]}}}
`

type Pawn struct {
	Position engine.Vec3
	Health   int
}

func Example() {
	s, err := schema.Parse("example.yaml", []byte(exampleSchema))
	orExit(err)
	pipe := memlink.New(memlink.Options{}).Pipe(memlink.Conditions{}) // a game uses engine/udp or engine/quic

	server, err := engine.NewServer(s, engine.ServerOptions{})
	orExit(err)
	pawns, err := engine.Bind[Pawn](server, "Pawn")
	orExit(err)
	hero := pawns.Spawn(pawns.Defaults(), engine.OwnedBy(server.Attach(pipe.Server)))

	client, err := engine.NewClient(s, pipe.Client, engine.ClientOptions{})
	orExit(err)
	_, err = engine.Watch(client, "Pawn", engine.Hooks[Pawn]{
		Spawn:  func(p *engine.Proxy[Pawn]) { fmt.Println("spawn:", p.Role(), p.Get()) },
		Update: func(p *engine.Proxy[Pawn]) { fmt.Println("update:", p.Get()) },
	})
	orExit(err)

	play := playBoth(server, client)
	play()
	hero.Edit().Position.X = 3.4
	play()
	// Output:
	// spawn: autonomous {{0 0 0} 100}
	// update: {{3.5 0 0} 100}
}

func ExampleBind_misfit() {
	server, _, _ := exampleGame()
	type Tiny struct{ Health bool }
	_, err := engine.Bind[Tiny](server, "Pawn")
	fmt.Println(err)
	// Output:
	// engine_test.Tiny does not fit class Pawn: field Health, for Pawn.health: bool cannot hold an int: use an integer type
}

func ExampleNotify() {
	server, _, client := exampleGame()
	pawns, err := engine.Bind[Pawn](server, "Pawn")
	orExit(err)
	mirror, err := engine.Watch(client, "Pawn", engine.Hooks[Pawn]{})
	orExit(err)
	orExit(engine.Notify(mirror, "health", func(p *engine.Proxy[Pawn], old int) {
		fmt.Println("lost", old-p.Get().Health)
	}))

	hero, play := pawns.Spawn(pawns.Defaults()), playBoth(server, client)
	play()
	hero.Edit().Health -= 30
	play()
	// Output: lost 30
}

// One function serves both sides: the client sees the effect at once, and the server has the last word.
func ExampleCall_Forward() {
	heal := func(c engine.Call[Pawn], amount int) {
		c.Edit().Health += amount
		fmt.Println("from the network:", c.FromNetwork, "health:", c.Get().Health)
		if !c.FromNetwork {
			orExit(c.Forward())
		}
	}

	server, conn, client := exampleGame()
	pawns, err := engine.Bind[Pawn](server, "Pawn")
	orExit(err)
	orExit(pawns.Handle("Heal", heal))
	mirror, err := engine.Watch(client, "Pawn", engine.Hooks[Pawn]{})
	orExit(err)
	orExit(mirror.Handle("Heal", heal))

	hero, play := pawns.Spawn(Pawn{Health: 40}, engine.OwnedBy(conn)), playBoth(server, client)
	play()
	orExit(mirror.Find(hero.ID()).Run("Heal", 25))
	play()
	// Output:
	// from the network: false health: 65
	// from the network: true health: 65
}

func ExampleServer_Save() {
	server, _, _ := exampleGame()
	pawns, err := engine.Bind[Pawn](server, "Pawn")
	orExit(err)
	pawns.Spawn(Pawn{Position: engine.Vec3{X: 1.2345}, Health: 70})
	var file bytes.Buffer
	orExit(server.Save(&file, engine.SaveOptions{}))

	next, _, _ := exampleGame()
	pawns, err = engine.Bind[Pawn](next, "Pawn")
	orExit(err)
	_, err = next.Load(&file)
	orExit(err)
	for pawn := range pawns.All() {
		fmt.Println(pawn.Get())
	}
	// Output: {{1.2345 0 0} 70}
}

// exampleGame returns a server and a client that are linked.
func exampleGame() (*engine.Server, *engine.Conn, *engine.Client) {
	s, err := schema.Parse("example.yaml", []byte(exampleSchema))
	orExit(err)
	pipe := memlink.New(memlink.Options{}).Pipe(memlink.Conditions{})
	server, err := engine.NewServer(s, engine.ServerOptions{})
	orExit(err)
	client, err := engine.NewClient(s, pipe.Client, engine.ClientOptions{})
	orExit(err)
	return server, server.Attach(pipe.Server), client
}

// playBoth returns a function that runs both sides for a few ticks.
func playBoth(server *engine.Server, client *engine.Client) func() {
	now := time.Now()
	return func() {
		for range 5 {
			now = now.Add(time.Second / 30)
			orExit(client.Update(now))
			server.Tick(now)
		}
	}
}

func orExit(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
