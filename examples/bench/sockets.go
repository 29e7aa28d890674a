package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"time"

	"github.com/repwright/repwright/engine"
)

// This file plays a load for real netcode clients, and takes the CPU time of the server's whole process, less the
// game's own step. The engine's part is timed by itself, and all the rest counts as sockets and cipher.

const socketRow = "%-12s %8s %6s %8s %8s %8s %8s %8s %8s %8s\n"

// warmUp is how many ticks are played after the last client has joined, and before the measuring.
const warmUp = 30

func printSockets(ctx context.Context, out io.Writer, loads []load) error {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	fmt.Fprintln(out, "\nThe whole process, in ms of CPU a tick on one core, with real netcode clients in another process.")
	fmt.Fprintf(out, "Datagrams and their payload bytes are a client's, a tick.\n\n")
	fmt.Fprintf(out, socketRow, "load", "clients", "Hz", "whole", "p99", "engine", "sockets", "down", "up", "bytes")
	for _, l := range loads {
		if err := printSocketRow(ctx, out, l); err != nil {
			return fmt.Errorf("%s over sockets: %w", l.name, err)
		}
	}
	return nil
}

func printSocketRow(ctx context.Context, out io.Writer, l load) error {
	c, err := newCrowd(l, l.clients)
	if err != nil {
		return err
	}
	defer c.close()
	g, err := newGame(l, c.schema, 1)
	if err != nil {
		return err
	}
	if err := c.start(ctx); err != nil {
		return err
	}
	s := &socketServer{game: g, crowd: c, pace: time.NewTicker(c.period())}
	defer s.pace.Stop()
	err = c.await(func() bool {
		s.step()
		return g.server.Stats().Clients == l.clients
	})
	if err != nil {
		return err
	}
	for range warmUp {
		s.step()
	}

	before, ticks := g.server.Stats(), l.seconds*c.schema.TickRate()
	var whole, inEngine time.Duration
	var times []time.Duration
	for len(times) < ticks && ctx.Err() == nil {
		all, own := s.step()
		whole, inEngine, times = whole+all, inEngine+own, append(times, all)
	}
	after := g.server.Stats()
	if ctx.Err() != nil || after.Clients != l.clients {
		return errors.Join(ctx.Err(), errors.New("not all the clients stayed"))
	}
	slices.Sort(times)
	mean := func(total time.Duration) string { return ms(total.Seconds() * 1000 / float64(ticks)) }
	each := func(count int64) string { return fmt.Sprintf("%.2f", float64(count)/float64(ticks*l.clients)) }
	fmt.Fprintf(out, socketRow, l.name, fmt.Sprint(l.clients), fmt.Sprint(c.schema.TickRate()),
		mean(whole), ms(times[ticks*99/100].Seconds()*1000), mean(inEngine), mean(whole-inEngine),
		each(after.PacketsSent-before.PacketsSent), each(after.PacketsReceived-before.PacketsReceived), each(after.BytesSent-before.BytesSent))
	if after.PacketsReceived-before.PacketsReceived < int64(ticks*l.clients)*9/10 {
		fmt.Fprintln(out, "The clients fell behind, so that row does not count. They need a core to themselves.")
	}
	return nil
}

type socketServer struct {
	game   *game
	crowd  *crowd
	pace   *time.Ticker
	relays []*relay
}

// step waits for the next tick and plays it. It returns the CPU time of all that, less the game's, and the engine's part.
func (s *socketServer) step() (whole, inEngine time.Duration) {
	g, listener := s.game, s.crowd.listener
	start := cpuTime()
	<-s.pace.C
	listener.Poll()
	for link := listener.Accept(); link != nil; link = listener.Accept() {
		r := &relay{link: link}
		g.attach(len(s.relays), r)
		s.relays = append(s.relays, r)
	}
	for _, r := range s.relays {
		r.pull()
	}
	received := cpuTime()
	g.simulate()
	simulated := cpuTime()
	g.replicate()
	replicated := cpuTime()
	for _, r := range s.relays {
		r.push()
	}
	listener.Flush()
	g.tick++
	return cpuTime() - start - (simulated - received), replicated - simulated
}

// A relay keeps a link's work out of the engine's tick, so that the two can be timed apart.
type relay struct {
	link    engine.Link
	in, out packets
}

func (r *relay) pull() {
	for packet, _ := r.link.Receive(); packet != nil; packet, _ = r.link.Receive() {
		r.in.add(packet)
	}
}

func (r *relay) push() {
	for packet := r.out.next(); packet != nil; packet = r.out.next() {
		r.link.Send(packet)
	}
}

func (r *relay) Send(packet []byte)       { r.out.add(packet) }
func (r *relay) Receive() ([]byte, error) { return r.in.next(), nil }
func (r *relay) Close() error             { return r.link.Close() }

// packets is a queue that reuses its buffers.
type packets struct {
	buffers     [][]byte
	added, read int
}

func (p *packets) add(packet []byte) {
	if p.added == len(p.buffers) {
		p.buffers = append(p.buffers, nil)
	}
	p.buffers[p.added] = append(p.buffers[p.added][:0], packet...)
	p.added++
}

func (p *packets) next() []byte {
	if p.read == p.added {
		p.added, p.read = 0, 0
		return nil
	}
	p.read++
	return p.buffers[p.read-1]
}
