// Package loopback plays a design's scenarios through the real engine.
//
// [Start] runs one in this process: a server, its clients and impaired links between them, on a virtual clock
// and as fast as the processor goes. The same design and seed always send the same bytes. [NewHost] and
// [Connect] play one in real time, between processes.
package loopback

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/unit/opaque"
	"github.com/repwright/repwright/loopback/internal/run"
	"github.com/repwright/repwright/loopback/internal/scene"
	"github.com/repwright/repwright/loopback/internal/sketch"
	"github.com/repwright/repwright/schema"
)

// Transport is what carries a run's packets. The scenario's links and the virtual clock apply on either.
type Transport string

// The transports.
const (
	Memory Transport = "memory"
	UDP    Transport = "udp" // every packet crosses real sockets on 127.0.0.1
)

// Options chooses what to run. The zero value runs the first scenario in memory.
type Options struct {
	// Scenario is a scenario's name, or empty for the first. A design with no scenarios has one named
	// "default", in which three clients watch a few objects of every class.
	Scenario string
	// Seed, if not nil, replaces the scenario's.
	Seed       *int64
	Transport  Transport
	Extensions Extensions
	// Wire is the wire that every client speaks: engine.Wire1 or engine.Wire2. Zero means the newest.
	Wire engine.Wire

	// Play is the path of a capture, which takes the place of the scenario's clients, objects and events. The
	// design then needs no scenario.
	Play string
	// From and For choose a part of the capture that is played. Zero means from its start, and to its end.
	From, For time.Duration
	// Follow plays a capture that is still being written: see [Run.Live]. It is for a caller that steps the run
	// itself. Run.Finish, and whatever else plays a whole run, does not wait for more to be written.
	Follow bool
	// NeverExact plays a capture as it would be played under an edited design, even where the replay could be
	// exact. Runs of several versions of a design then differ by the versions alone.
	NeverExact bool

	// Capture, if set, gets a capture of the run, which is complete once the run is over or closed. What plays
	// several runs, as preview.Sweep and preview.Tune do, refuses it.
	Capture io.Writer
}

type handle = opaque.Handle[stage.Run]

// Run is a scenario being played. One goroutine at a time may use it.
type Run struct {
	handle
	run *run.Run
}

// Start prepares a run, which does nothing until its first Step. A fault in the scenario's traces is returned
// as [schema.Problems].
func Start(s *schema.Schema, o Options) (*Run, error) {
	if o.Transport != "" && o.Transport != Memory && o.Transport != UDP {
		return nil, fmt.Errorf("unknown transport %q: a run takes %s or %s", o.Transport, Memory, UDP)
	}
	design := model.Of(s)
	scenario, err := scenarioOf(design, &o)
	if err != nil {
		return nil, err
	}
	play, err := playbackOf(design, scenario, &o)
	if err != nil {
		return nil, err
	}
	plan, err := scene.Prepare(design, scenario)
	if err != nil {
		return nil, err
	}
	shipped, err := shippedSchemas(design, scenario)
	if err != nil {
		return nil, err
	}
	r, err := run.New(run.Config{
		Schema: s, Shipped: shipped, Plan: plan, Play: play, Capture: o.Capture, Sockets: o.Transport == UDP, Wire: o.Wire,
		Serializers: o.Extensions.Serializers, Prioritizers: o.Extensions.Prioritizers,
	})
	if err != nil {
		return nil, err
	}
	return &Run{opaque.Hold[stage.Run](r), r}, nil
}

func scenarioOf(d *model.Design, o *Options) (*model.Scenario, error) {
	if o.Play != "" && o.Scenario == "" {
		d = &model.Design{Scenarios: []*model.Scenario{{Decl: model.Decl{Name: playedName}, Seed: 1}}}
	}
	scenario, err := sketch.Choose(d, o.Scenario, o.Seed)
	if err == nil && o.Play != "" && scenario.Capture == nil {
		scenario.Clients, scenario.Objects, scenario.Events, scenario.Duration = nil, nil, nil, 0
	}
	return scenario, err
}

// prepare plans a scenario for a host.
func prepare(s *schema.Schema, name string, seed *int64) (*scene.Plan, error) {
	scenario, err := sketch.Choose(model.Of(s), name, seed)
	if err != nil {
		return nil, err
	}
	if scenario.Capture != nil {
		return nil, stage.Mistake("the scenario %s plays a capture, which has no places for real clients", scenario.Name)
	}
	return scene.Prepare(model.Of(s), scenario)
}

// Step plays one tick. After the scenario's duration the run settles: it goes on, for up to 30 s, until all
// state and reliable calls are acknowledged. Step returns false once that is over, or if Err is not nil.
func (r *Run) Step() bool { return r.run.Step() }

// Finish steps to the end, or until ctx ends. While the run is Live, Finish returns nil as soon as it has caught up
// with the capture, though the run is not over.
func (r *Run) Finish(ctx context.Context) error {
	for r.Step() {
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return r.Err()
}

// NextTick returns the tick that Step plays next.
func (r *Run) NextTick() engine.Tick { return r.run.NextTick() }

// Ticks returns the scenario's duration. While the run is Live, it grows.
func (r *Run) Ticks() engine.Tick { return r.run.Ticks() }

// Live reports that the run follows a capture that is still being written. Once Step has caught up with Ticks it
// returns false without waiting, and can be called again later.
func (r *Run) Live() bool { return r.run.Live() }

// Settling reports whether the scenario's duration is over.
func (r *Run) Settling() bool { return r.run.Settling() }

// Converged reports whether each client now has exactly the objects that are relevant to it, with the
// server's quantized value in every field that is due to it.
func (r *Run) Converged() bool { return len(r.run.Differences(1)) == 0 }

// Traffic is what was sent to one client and by it, lost packets too, before the transport's own framing.
type Traffic struct {
	Client                 string
	BytesDown, PacketsDown int64
	BytesUp, PacketsUp     int64
}

func trafficOf(c *stage.Client) Traffic {
	return Traffic{c.Name, c.Down.Bytes, c.Down.Packets, c.Up.Bytes, c.Up.Packets}
}

// Traffic returns each client's traffic so far, leaving settling out.
func (r *Run) Traffic() []Traffic {
	var all []Traffic
	for _, c := range r.run.Clients() {
		all = append(all, trafficOf(c))
	}
	return all
}

// Err returns what stopped the run early, such as a socket that failed.
func (r *Run) Err() error { return r.run.Err() }

// Close ends the run and frees its sockets.
func (r *Run) Close() error { return r.run.Close() }
