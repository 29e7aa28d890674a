// Command client is the smallest Repwright client. Run it in examples/hello.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/udp"
	"github.com/repwright/repwright/schema"
)

type visitor struct {
	Greeting string
	Seconds  int
}

func main() {
	addr := flag.String("server", "127.0.0.1:7777", "the server's address")
	text := flag.String("say", "hello, world", "your greeting")
	flag.Parse()
	s := must(schema.Load("hello.schema.yaml"))
	client := must(engine.NewClient(s, must(udp.Dial(context.Background(), *addr, udp.Options{})), engine.ClientOptions{}))

	show := func(v *engine.Proxy[visitor]) {
		fmt.Printf("visitor %d, here for %d s, says %q\n", v.ID(), v.Get().Seconds, v.Get().Greeting)
	}
	must(engine.Watch(client, "Visitor", engine.Hooks[visitor]{
		Spawn: func(v *engine.Proxy[visitor]) {
			if v.Role() == engine.RoleAutonomous { // ours
				must(v, v.Call("Greet", *text))
			}
		},
		Update: show,
		Remove: func(v *engine.Proxy[visitor], _ engine.RemoveReason) { fmt.Println("visitor", v.ID(), "left") },
	}))

	for now := range time.Tick(time.Second / 60) {
		must(client, client.Update(now))
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}
