// Package run plays a scenario on a virtual clock: one server, its clients, and the links between them.
//
// Within a tick, packets that are due reach the server; it reads them; clients join and leave; the world
// acts; the server replicates; and then each client reads what is due and answers, all at the same instant.
// So over a perfect link a client sees tick n during tick n, and its answer is read in tick n+1.
package run

import (
	"crypto/sha256"
	"errors"
	"hash"
	"io"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/capture"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback/internal/link"
	"github.com/repwright/repwright/loopback/internal/naming"
	"github.com/repwright/repwright/loopback/internal/playback"
	"github.com/repwright/repwright/loopback/internal/scene"
	"github.com/repwright/repwright/schema"
)

// timeout outlasts any blackout: a scenario ends a connection only by saying so.
const timeout = 365 * 24 * time.Hour

// Config is what a run is made from.
type Config struct {
	Schema       *schema.Schema
	Shipped      map[string]*schema.Schema // by group, for the clients that run another
	Plan         *scene.Plan
	Serializers  []engine.Serializer
	Prioritizers map[string]engine.Prioritizer
	Sockets      bool             // carry every packet through UDP sockets
	Wire         engine.Wire      // of every client; 0 for the newest
	Play         *playback.Config // if set, a capture takes the place of the plan's script
	Capture      io.Writer        // if set, it gets a capture of the run
}

// Run is a scenario being played. It implements stage.Run.
type Run struct {
	config    Config
	world     *scene.World
	actor     actor
	peers     []*peer // by Client.Index
	byConn    map[unit.ConnID]*peer
	observers []stage.Observer
	sockets   *link.Sockets // nil on the memory transport

	tick       unit.Tick
	lastActed  unit.Tick // settling is counted from the tick after it
	lastArrive unit.Tick // of any packet sent before settling
	over       bool
	err        error
	work       time.Duration

	digests   [2]hash.Hash // by way
	crossings []link.Crossing
	packet    stage.Packet // reused for every observer's call

	capture *capture.Capture // being written

	// When a capture is played.
	player     *playback.Player
	changed    bool          // by the user
	arrived    bool          // a client has yet to say hello
	clockShift time.Duration // keeps the server's clock steady once a replay has become a simulation

	kept   *tape // what the server receives is added to it
	replay *tape // what the server receives comes from it, and there are no clients
}

// New makes a run that is ready for its first Step.
func New(c Config) (*Run, error) {
	r := &Run{config: c, byConn: map[unit.ConnID]*peer{}, digests: [2]hash.Hash{sha256.New(), sha256.New()}}
	err := r.makeWorld()
	if err != nil {
		return nil, err
	}
	for _, place := range r.world.Places {
		r.addPeer(place)
		if c.Play == nil && c.Plan.Rate.First(place.Join) >= c.Plan.Ticks {
			r.world.Note(place.Pos, "%s never joins: the scenario is over by %v", place.Name, place.Join)
		}
	}
	r.world.OnObject = r.reportObject
	if c.Sockets {
		if r.sockets, err = link.OpenSockets(); err != nil {
			return nil, errors.Join(err, r.Close())
		}
	}
	r.startCapture()
	return r, nil
}

func (r *Run) makeWorld() error {
	c := &r.config
	options := engine.ServerOptions{
		LineOfSight: c.Plan.LineOfSight(), Serializers: c.Serializers, Prioritizers: c.Prioritizers,
		Timeout: timeout, MaxClients: 1 << 20,
	}
	if c.Play != nil {
		player, err := playback.Open(c.Schema, *c.Plan, options, *c.Play)
		if err == nil {
			r.usePlayer(player)
		}
		return err
	}
	server, err := engine.NewServer(c.Schema, options)
	if err != nil {
		return err
	}
	r.world = scene.New(c.Plan, server)
	r.actor = r.world
	r.world.Side.OnCall(r.reportCall)
	return nil
}

// Step plays one tick, and reports whether it did.
func (r *Run) Step() bool {
	if r.over || r.err != nil || r.player != nil && !r.readyToPlay() {
		return false
	}
	if r.replaying() {
		r.replayTick()
	} else {
		r.simulateTick()
	}
	r.work = r.world.Work.Take()
	r.dispatch(down, false)
	r.endWarming()

	r.feedClients()
	r.answer()
	r.dispatch(up, false)
	r.updatePresence()

	r.tick++
	r.kept.mark(r)
	r.over = r.Settling() && (r.tick > r.lastArrive && r.settled() || r.tick > r.lastActed+r.world.Rate.First(scene.SettleLimit))
	if r.player != nil {
		r.fail(r.player.Err())
	}
	r.tendCapture()
	return r.err == nil
}

// simulateTick is the server's part of a tick.
func (r *Run) simulateTick() {
	w := r.world
	if r.tick == 0 {
		r.greet()
		w.Work.Take() // those handshakes come before the first tick
	}
	r.feedServer()
	if !r.Settling() {
		r.lastActed = r.tick
		r.admit()
		r.actor.Step(r.tick)
	}
	r.greetArrivals()
	w.Work.Start()
	w.Server.Tick(r.now())
	w.Work.Stop()
}

func (r *Run) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

// feedServer has the server read what has reached it.
func (r *Run) feedServer() {
	if r.replay != nil {
		r.replay.playTurn(r.peers)
	}
	for _, p := range r.peers {
		p.ways[up].deliver(r.tick, func(packet []byte) {
			if p.Present() {
				r.kept.add(p, packet)
				p.ways[down].from.Deliver(packet)
			}
		})
	}
	r.kept.endTurn()
	r.world.Work.Start()
	r.world.Server.Receive(r.now())
	r.world.Work.Stop()
}

func (r *Run) now() time.Time { return r.world.Rate.Instant(r.tick).Add(r.clockShift) }

// NextTick returns the tick that Step plays next, or is playing.
func (r *Run) NextTick() unit.Tick { return r.tick }

// Settling reports whether NextTick is past the scenario's duration.
func (r *Run) Settling() bool { return !r.world.Endless && r.tick >= r.world.Ticks && !r.Live() }

// Err returns what stopped the run early, if anything did.
func (r *Run) Err() error { return r.err }

// Close ends the run. Nothing that it sends is counted or observed.
func (r *Run) Close() error {
	r.over, r.observers = true, nil
	err := errors.Join(r.stopCapture(), r.world.Server.Close())
	if r.player != nil {
		err = errors.Join(err, r.player.Close())
	}
	if r.sockets != nil {
		err, r.sockets = errors.Join(err, r.sockets.Close()), nil
	}
	return err
}

func (r *Run) reportObject(o *stage.Object) {
	if r.capture != nil {
		naming.Object(r.world, o)
	}
	for _, observer := range r.observers {
		if observer.Object != nil {
			observer.Object(o)
		}
	}
}

func (r *Run) reportCall(call drive.Call) {
	for _, observer := range r.observers {
		from := r.byConn[call.Sender]
		if observer.Call != nil && from != nil {
			observer.Call(&from.Client, call)
		}
	}
}

func (r *Run) reportEvent(p *peer, event drive.Event) {
	if event.Kind == drive.Spawned && p.known[event.Object] {
		delete(p.known, event.Object)
		return
	}
	for _, observer := range r.observers {
		if observer.Event != nil {
			observer.Event(&p.Client, event)
		}
	}
	if p.shipped == nil {
		r.reportSeen(p, event)
	}
}

func (r *Run) reportSeen(p *peer, event drive.Event) {
	for _, observer := range r.observers {
		if observer.Seen != nil {
			observer.Seen(&p.Client, event)
		}
	}
}

func (r *Run) reportRelevance(p *peer, object unit.ObjectID, relevant bool, step trace.Step) {
	for _, observer := range r.observers {
		if observer.Relevance != nil {
			observer.Relevance(&p.Client, object, relevant, step)
		}
	}
}

func (r *Run) reportQueue(p *peer, tick unit.Tick, queue []trace.Queued) {
	for _, observer := range r.observers {
		if observer.Queue != nil {
			observer.Queue(&p.Client, tick, queue)
		}
	}
}
