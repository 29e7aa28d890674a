// Command server is the smallest Repwright server. Run it in examples/hello.
package main

import (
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
	joined   time.Time // unexported, so the server's own
}

func main() {
	addr := flag.String("listen", "127.0.0.1:7777", "the address to listen on")
	flag.Parse()
	s := must(schema.Load("hello.schema.yaml"))

	var visitors *engine.Class[visitor]
	byConn := map[*engine.Conn]*engine.Entity[visitor]{}
	server := must(engine.NewServer(s, engine.ServerOptions{
		OnConnect:    func(c *engine.Conn) { byConn[c] = visitors.Spawn(visitor{joined: time.Now()}, engine.OwnedBy(c)) },
		OnDisconnect: func(c *engine.Conn, _ error) { byConn[c].Destroy(); delete(byConn, c) },
	}))
	visitors = must(engine.Bind[visitor](server, "Visitor"))
	if err := visitors.Handle("Greet", func(c engine.Call[visitor], text string) { c.Edit().Greeting = text }); err != nil {
		log.Fatal(err)
	}

	listener := must(udp.Listen(*addr, udp.Options{}))
	server.Listen(listener)
	fmt.Println("listening on", listener.Addr())
	for now := range time.Tick(time.Second / time.Duration(s.TickRate())) {
		for v := range visitors.All() {
			v.Edit().Seconds = int(now.Sub(v.Get().joined).Seconds()) // sent only when it changes
		}
		server.Tick(now)
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}
