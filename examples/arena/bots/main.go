// Command bots joins an arena with computer players.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/examples/arena/internal/bot"
	"github.com/repwright/repwright/examples/arena/internal/game"
	"github.com/repwright/repwright/examples/arena/internal/player"
	"github.com/repwright/repwright/schema"
)

func main() {
	addr := flag.String("server", "127.0.0.1:7777", "the server: a UDP address, or a ws:// URL")
	count := flag.Uint("n", 4, "how many bots")
	name := flag.String("name", "bot", "their name, to which a number is added")
	room := flag.String("room", "", "the room to join, if not the main one")
	path := flag.String("schema", "", "the server's schema, if that is not the built-in one")
	flag.Parse()
	log.SetFlags(0)
	s, err := game.Load(*path)
	if err != nil {
		log.Fatal(err)
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	errs := make([]error, *count)
	var bots sync.WaitGroup
	for i := range errs {
		bots.Go(func() { errs[i] = play(ctx, s, *addr, *room, fmt.Sprint(*name, i+1), uint64(i)) })
	}
	bots.Wait()
	if err := errors.Join(errs...); err != nil {
		log.Fatal(err)
	}
}

func play(ctx context.Context, s *schema.Schema, addr, room, name string, seed uint64) error {
	p, err := player.Dial(ctx, s, addr, room, name)
	if err == nil {
		err = bot.New(seed).Play(ctx, p)
	}
	if end, ok := errors.AsType[*engine.DisconnectError](err); err == nil || ok && end.Reason == engine.ReasonClosed {
		return nil
	}
	return fmt.Errorf("%s: %w", name, err)
}
