// Package host plays a scenario's world in real time, for clients that come over a real network.
package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback/internal/naming"
	"github.com/repwright/repwright/loopback/internal/scene"
	"github.com/repwright/repwright/schema"
)

// maxCatchUp is how far behind a host may fall and still hurry to catch up. After a longer stall it carries on
// from where it is, and spares its clients the burst.
const maxCatchUp = time.Second

// Options configures a Host.
type Options struct {
	Server  engine.ServerOptions
	WaitFor int
	Impair  bool
	Logger  *slog.Logger
	Capture io.Writer
}

// Host is a world, a server, and the guests who have opened links to it.
type Host struct {
	options Options
	world   *scene.World
	guests  []*guest

	tick   unit.Tick // of the server, which also ticks while it waits for clients
	played unit.Tick // of the scenario, settling included
}

// New prepares a host.
func New(s *schema.Schema, plan *scene.Plan, o Options) (*Host, error) {
	h := &Host{options: o}
	h.options.Logger = cmp.Or(o.Logger, slog.New(slog.DiscardHandler))
	o.Server.LineOfSight, o.Server.Accept = plan.LineOfSight(), h.seat
	server, err := engine.NewServer(s, o.Server)
	if err != nil {
		return nil, err
	}
	h.world = scene.New(plan, server)
	places := len(h.world.Places)
	if o.WaitFor > places {
		return nil, stage.Mistake("cannot wait for %d clients: the scenario has places for %d", o.WaitFor, places)
	}
	return h, nil
}

// Serve plays the scenario, and returns how many of its ticks it played and whether it settled.
func (h *Host) Serve(ctx context.Context, listener engine.Listener) (ticks unit.Tick, settled bool, err error) {
	w := h.world
	stopCapture := h.startCapture()
	timer, start := time.NewTimer(0), time.Now()
	defer timer.Stop()
	for end := w.Ticks + w.Rate.First(scene.SettleLimit); h.played < end && !settled && ctx.Err() == nil; {
		select {
		case <-ctx.Done():
			continue
		case <-timer.C:
		}
		h.step(listener)
		settled = h.settling() && h.settled()
		wait := time.Until(start.Add(w.Rate.Time(h.tick)))
		if wait < -maxCatchUp {
			start = start.Add(-wait)
		}
		timer.Reset(wait)
	}
	return min(h.played, w.Ticks), settled, errors.Join(w.Server.Close(), listener.Close(), stopCapture())
}

func (h *Host) step(listener engine.Listener) {
	w, now := h.world, time.Now()
	batched, ok := listener.(engine.BatchListener)
	if ok {
		batched.Poll()
		defer batched.Flush()
	}
	for link := listener.Accept(); link != nil; link = listener.Accept() {
		h.guests = append(h.guests, h.welcome(link))
	}
	w.Server.Receive(now)
	h.guests = slices.DeleteFunc(h.guests, h.departed)

	started := h.played > 0 || h.connected() >= h.options.WaitFor
	if started && !h.settling() {
		w.Step(h.played)
	}
	w.Server.Tick(now)
	for _, g := range h.guests {
		g.release(h.tick)
	}
	h.tick++
	if started {
		h.played++
	}
	if started && h.played == w.Ticks {
		w.Side.MarkSettling()
	}
}

func (h *Host) settling() bool { return h.played >= h.world.Ticks }

func (h *Host) settled() bool {
	return !slices.ContainsFunc(h.world.Places, func(p *scene.Place) bool {
		return p.Present() && (p.Presence != stage.Connected || !h.world.Side.Settled(p.Conn.ID()))
	})
}

func (h *Host) connected() (count int) {
	for _, p := range h.world.Places {
		if p.Presence == stage.Connected {
			count++
		}
	}
	return count
}

// seat is the server's Accept. It gives out the places in order, and then those that have been left.
func (h *Host) seat(conn *engine.Conn, _ []byte) error {
	places := h.world.Places
	free := slices.IndexFunc(places, func(p *scene.Place) bool { return p.Presence == stage.Expected })
	if free < 0 {
		free = slices.IndexFunc(places, func(p *scene.Place) bool { return !p.Present() })
	}
	if free < 0 {
		return fmt.Errorf("the scenario has no place left for a client (it has %d)", len(places))
	}
	h.world.Seat(places[free], conn)
	naming.Client(h.world, places[free])
	h.guests[slices.IndexFunc(h.guests, func(g *guest) bool { return g.conn == conn })].sit(places[free])
	return nil
}

// departed follows a guest's connection, and reports whether it has ended.
func (h *Host) departed(g *guest) bool {
	log, p, err := h.options.Logger.With("address", g.RemoteAddr()), g.place, g.conn.Err()
	end, _ := errors.AsType[*engine.DisconnectError](err)
	switch {
	case err == nil && p != nil && p.Presence == stage.Joining && g.conn.Connected():
		p.Presence = stage.Connected
		log.Info("joined", "client", p.Name)
	case err == nil:
	case p == nil:
		log.Warn("refused", "cause", err)
	case end != nil && end.Reason == engine.ReasonClosed:
		p.Presence = stage.Left
		log.Info("left", "client", p.Name)
	default:
		p.Presence, p.Err = stage.Dropped, err
		log.Warn("dropped", "client", p.Name, "cause", err)
	}
	return err != nil
}

// Places returns how many clients the scenario has places for.
func (h *Host) Places() int { return len(h.world.Places) }

// Clients returns the places that were ever taken.
func (h *Host) Clients() []*stage.Client {
	var clients []*stage.Client
	for _, p := range h.world.Places {
		if p.Presence != stage.Expected {
			clients = append(clients, &p.Client)
		}
	}
	return clients
}
