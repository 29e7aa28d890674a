// Command server hosts the arena, over UDP and WebSocket at once. It links no Fyne and needs no cgo.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"syscall"
)

func main() {
	var c config
	flag.StringVar(&c.udp, "udp", "127.0.0.1:7777", "the address for desktop clients and bots")
	flag.StringVar(&c.http, "http", "127.0.0.1:8080", "the address for browsers")
	flag.StringVar(&c.save, "save", "arena.save", "the file that keeps the main room between runs; empty for none")
	flag.StringVar(&c.schema, "schema", "", "an exported schema to run on instead of the built-in one")
	flag.StringVar(&c.inspect, "inspect", "", "a loopback address for editors to attach to")
	flag.StringVar(&c.capture, "capture", "", "a file to capture the main room to")
	flag.Parse()
	log.SetFlags(0)

	host, err := open(c)
	if err != nil {
		log.Fatal(err)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	fmt.Printf("listening on %s (UDP) and http://%s\n", host.udpAddr, host.httpAddr)
	if err := host.run(ctx); err != nil {
		log.Fatal(err)
	}
}
