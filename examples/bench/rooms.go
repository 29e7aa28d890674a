package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/rooms"
)

// This file plays many small matches behind one netcode socket, on every core.

// match is what each room plays.
var match = load{name: "match", clients: 8, walkers: 8, idlers: 56, side: 200, seconds: 1}

type roomBench struct {
	crowd *crowd
	count int

	logins, players, ticks atomic.Int64
}

func printRooms(ctx context.Context, out io.Writer, count int, span time.Duration) error {
	c, err := newCrowd(match, count*match.clients)
	if err != nil {
		return err
	}
	defer c.close()
	b := &roomBench{crowd: c, count: count}
	bare := liveMemory()
	host, err := rooms.NewHost(rooms.Options[struct{}]{Run: b.play, Login: b.login, MaxRooms: count, LoginTimeout: patience})
	if err != nil {
		return err
	}
	host.Listen(c.listener)
	fmt.Fprintf(out, "\n%d rooms of %d netcode clients and %d objects, on %d cores. The times include the games' own steps.\n\n",
		count, match.clients, match.walkers+match.idlers, runtime.GOMAXPROCS(0))
	err = b.measure(ctx, out, host, bare, span)
	return errors.Join(err, host.Shutdown(ctx))
}

func (b *roomBench) measure(ctx context.Context, out io.Writer, host *rooms.Host[struct{}], bare uint64, span time.Duration) error {
	memoryEach := func() float64 { return float64(liveMemory()-bare) / 1000 / float64(b.count) }
	for i := range b.count {
		if err := host.Open(ctx, fmt.Sprint(i)); err != nil {
			return err
		}
	}
	time.Sleep(time.Second) // for the rooms to make their worlds
	memory := memoryEach()
	cpu, _ := b.watch(span / 4)
	fmt.Fprintf(out, "empty  %.2f%% of a core for all, %.0f kB a room\n", 100*cpu.Seconds()/(span/4).Seconds(), memory)

	if err := b.crowd.start(ctx); err != nil {
		return err
	}
	full := func() bool { return b.players.Load() == int64(b.crowd.clients) }
	err := b.crowd.await(func() bool {
		time.Sleep(b.crowd.period())
		return full()
	})
	if err != nil {
		return err
	}
	time.Sleep(warmUp * b.crowd.period())
	cpu, ticks := b.watch(span)
	if !full() || ticks == 0 {
		return errors.New("not all the rooms' clients stayed")
	}
	fmt.Fprintf(out, "full   %.3f ms of CPU a tick for each, %.0f kB a room, at %.1f of %d Hz\n", cpu.Seconds()*1000/float64(ticks),
		memoryEach(), float64(ticks)/float64(b.count)/span.Seconds(), b.crowd.schema.TickRate())
	return nil
}

// watch returns the CPU time and the ticks of all the rooms over the next span.
func (b *roomBench) watch(span time.Duration) (cpu time.Duration, ticks int64) {
	cpu, ticks = cpuTime(), b.ticks.Load()
	time.Sleep(span)
	return cpuTime() - cpu, b.ticks.Load() - ticks
}

// login fills one room after another.
func (b *roomBench) login(context.Context, rooms.Request) (rooms.Admission[struct{}], error) {
	earlier := b.logins.Add(1) - 1
	return rooms.Admission[struct{}]{Room: fmt.Sprint(earlier / int64(match.clients))}, nil
}

func (b *roomBench) play(room *rooms.Room[struct{}]) error {
	server, err := room.NewServer(b.crowd.schema, engine.ServerOptions{
		Timeout:      patience,
		OnConnect:    func(*engine.Conn) { b.players.Add(1) },
		OnDisconnect: func(*engine.Conn, error) { b.players.Add(-1) },
	})
	if err != nil {
		return err
	}
	g, err := populate(match, server)
	if err != nil {
		return err
	}
	for range room.Ticks() {
		g.simulate()
		g.write()
		b.ticks.Add(1)
	}
	return nil
}

// liveMemory is liveHeap with the goroutines' stacks.
func liveMemory() uint64 {
	heap := liveHeap()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return heap + stats.StackInuse
}
