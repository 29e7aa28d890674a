// Command bench measures the engine's time, memory and bytes, beside Colyseus where Node is installed.
//
//	go run ./examples/bench [-runs N] [-loads room,world] [DESIGN...]
//
// With no arguments it plays the loads of loads.go. With designs, it prints their bytes instead: as written
// and tuned, on each kind of baseline. docs/performance.md explains the figures.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stdout)
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, out io.Writer) error {
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	runs := flags.Int("runs", 3, "repeat each timing this often, and keep the fastest")
	names := flags.String("loads", strings.Join(loadNames(), ","), "the loads to play")
	seconds := flags.Int("seconds", 20, "how long each load lasts")
	withPeer := flags.Bool("peer", true, "measure Colyseus too, which npm installs into the user's cache")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if *runs < 1 || *seconds < 1 {
		return errors.New("-runs and -seconds must be at least 1")
	}
	if flags.NArg() > 0 {
		return printBytes(ctx, out, flags.Args())
	}
	var chosen []load
	for name := range strings.SplitSeq(*names, ",") {
		i := slices.Index(loadNames(), name)
		if i < 0 {
			return fmt.Errorf("there is no load %q, only %s", name, strings.Join(loadNames(), ", "))
		}
		l := loads[i]
		l.seconds = *seconds
		chosen = append(chosen, l)
	}
	var colyseus *peer
	if *withPeer {
		var err error
		if colyseus, err = installPeer(ctx); err != nil {
			fmt.Fprintf(out, "Colyseus is left out: %v\n\n", err)
		}
	}
	return printLoads(ctx, out, chosen, *runs, colyseus)
}
