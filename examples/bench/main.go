// Command bench measures the engine's time, memory and bytes, beside Colyseus where Node is installed.
//
//	go run ./examples/bench [-runs N] [-loads room,world] [-compare room,world] [-sockets world] [-rooms 500] [DESIGN...]
//
// With no arguments it plays the loads of loads.go, some of them beside the first release and over sockets, and 500 rooms.
// With designs, it prints their bytes instead: as written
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
	"time"
)

func main() {
	beCrowd()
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
	names := flags.String("loads", "", "the loads to play with no sockets")
	seconds := flags.Int("seconds", 20, "how long each load lasts")
	withPeer := flags.Bool("peer", true, "measure Colyseus too, which npm installs into the user's cache")
	compareNames := flags.String("compare", "", "the loads to play in turn with the first release, which is built from git's history")
	socketNames := flags.String("sockets", "", "the loads to play for real netcode clients")
	roomCount := flags.Int("rooms", 0, "how many rooms to play at once")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if *runs < 1 || *seconds < 1 {
		return errors.New("-runs and -seconds must be at least 1")
	}
	if *names == "" && *socketNames == "" && *compareNames == "" && *roomCount == 0 {
		*compareNames = "room,world,world*10,city"
		*names, *socketNames, *roomCount = strings.Join(loadNames(), ","), "room,world,world*10", 500
	}
	if flags.NArg() > 0 {
		return printBytes(ctx, out, flags.Args())
	}
	chosen, err := chooseLoads(*names, *seconds)
	if err != nil {
		return err
	}
	overSockets, err := chooseLoads(*socketNames, *seconds)
	if err != nil {
		return err
	}
	compared, err := chooseLoads(*compareNames, *seconds)
	if err != nil {
		return err
	}
	var colyseus *peer
	if *withPeer && len(chosen)+len(compared) > 0 {
		colyseus, err = installPeer(ctx)
	}
	if err != nil {
		fmt.Fprintf(out, "Colyseus is left out: %v\n\n", err)
		err = nil
	}
	if len(chosen) > 0 {
		err = printLoads(ctx, out, chosen, *runs, colyseus)
	}
	if err == nil && len(compared) > 0 {
		err = printComparison(ctx, out, compared, *runs, colyseus)
	}
	if err == nil && len(overSockets) > 0 {
		err = printSockets(ctx, out, overSockets)
	}
	if err == nil && *roomCount > 0 {
		err = printRooms(ctx, out, *roomCount, time.Duration(*seconds)*time.Second)
	}
	return err
}

// chooseLoads reads a list of names, which may be empty.
func chooseLoads(names string, seconds int) (chosen []load, err error) {
	for name := range strings.FieldsFuncSeq(names, func(r rune) bool { return r == ',' }) {
		i := slices.Index(loadNames(), name)
		if i < 0 {
			return nil, fmt.Errorf("there is no load %q, only %s", name, strings.Join(loadNames(), ", "))
		}
		l := loads[i]
		l.seconds = seconds
		chosen = append(chosen, l)
	}
	return chosen, nil
}
