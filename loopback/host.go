package loopback

import (
	"context"
	"io"
	"log/slog"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/capture"
	"github.com/repwright/repwright/loopback/internal/host"
	"github.com/repwright/repwright/schema"
)

// HostOptions configures a Host.
type HostOptions struct {
	Scenario   string // as in Options
	Seed       *int64
	Extensions Extensions
	// WaitFor holds the scenario back until this many clients are connected.
	WaitFor int
	// Impair applies the scenario's links on top of the real network, which otherwise takes their place.
	Impair bool
	// Timeout drops a client that is silent for this long. Zero means the engine's default.
	Timeout time.Duration
	// Logger is told of clients that join, leave or are refused. Nil logs nothing.
	Logger *slog.Logger
	// Capture, if set, gets a capture of the server. If writing it fails, play goes on, and Serve returns the error.
	Capture io.Writer
}

// Host plays a scenario's world in real time, for real clients. Each takes the next of the scenario's places,
// with its views, values, budget and objects; once all have been used, places that were left are given again.
// The scenario's `join`, `leave` and calls from clients do not apply.
type Host struct{ host *host.Host }

// NewHost prepares a host. A fault in the scenario's traces is returned as [schema.Problems].
func NewHost(s *schema.Schema, o HostOptions) (*Host, error) {
	plan, err := prepare(s, o.Scenario, o.Seed)
	if err != nil {
		return nil, err
	}
	h, err := host.New(s, plan, host.Options{
		Server: engine.ServerOptions{
			Serializers: o.Extensions.Serializers, Prioritizers: o.Extensions.Prioritizers, Timeout: o.Timeout,
		},
		WaitFor: o.WaitFor, Impair: o.Impair, Logger: o.Logger, Capture: o.Capture,
	})
	if err != nil {
		return nil, err
	}
	return &Host{h}, nil
}

// Places returns how many clients the scenario has places for.
func (h *Host) Places() int { return h.host.Places() }

// AddTo lets editors attach to the host's server through an inspector, until remove is called. The room's name is
// empty for a server with no rooms. Call it before Serve.
func (h *Host) AddTo(inspector *capture.Inspector, room string) (remove func()) {
	return h.host.AddTo(inspector, room)
}

// Served is what a host did.
type Served struct {
	// Ticks counts the scenario's ticks that were played.
	Ticks engine.Tick
	// Settled reports that the scenario ended, and every client still there acknowledged all that was due to it.
	Settled bool
	// Traffic has an entry for each place that was ever taken, and leaves settling out.
	Traffic []Traffic
}

// Serve plays the scenario for its duration and lets it settle, or stops when ctx ends. Either way it says
// goodbye to the clients and closes the listener. A host serves once.
func (h *Host) Serve(ctx context.Context, listener engine.Listener) (Served, error) {
	var served Served
	var err error
	served.Ticks, served.Settled, err = h.host.Serve(ctx, listener)
	for _, c := range h.host.Clients() {
		served.Traffic = append(served.Traffic, trafficOf(c))
	}
	return served, err
}
