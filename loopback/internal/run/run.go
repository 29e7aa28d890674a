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
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback/internal/link"
	"github.com/repwright/repwright/loopback/internal/scene"
	"github.com/repwright/repwright/schema"
)

// timeout outlasts any blackout: a scenario ends a connection only by saying so.
const timeout = 365 * 24 * time.Hour

// Config is what a run is made from.
type Config struct {
	Schema       *schema.Schema
	Plan         *scene.Plan
	Serializers  []engine.Serializer
	Prioritizers map[string]engine.Prioritizer
	Sockets      bool // carry every packet through UDP sockets
}

// Run is a scenario being played. It implements stage.Run.
type Run struct {
	config    Config
	world     *scene.World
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

	kept   *tape // what the server receives is added to it
	replay *tape // what the server receives comes from it, and there are no clients
}

// New makes a run that is ready for its first Step.
func New(c Config) (*Run, error) {
	server, err := engine.NewServer(c.Schema, engine.ServerOptions{
		LineOfSight: c.Plan.LineOfSight(), Serializers: c.Serializers, Prioritizers: c.Prioritizers,
		Timeout: timeout, MaxClients: 1 << 20,
	})
	if err != nil {
		return nil, err
	}
	r := &Run{
		config: c, world: scene.New(c.Plan, server), byConn: map[unit.ConnID]*peer{},
		digests: [2]hash.Hash{sha256.New(), sha256.New()},
	}
	for _, place := range r.world.Places {
		r.addPeer(place)
		if c.Plan.Rate.First(place.Join) >= c.Plan.Ticks {
			r.world.Note(place.Pos, "%s never joins: the scenario is over by %v", place.Name, place.Join)
		}
	}
	r.world.OnObject = r.reportObject
	r.world.Side.OnCall(r.reportCall)
	if c.Sockets {
		if r.sockets, err = link.OpenSockets(); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// Step plays one tick, and reports whether it did.
func (r *Run) Step() bool {
	if r.over || r.err != nil {
		return false
	}
	w, now := r.world, r.now()
	if r.tick == 0 {
		r.greet()
		w.Work.Take() // those handshakes come before the first tick
	}
	r.feedServer()
	if !r.Settling() {
		r.lastActed = r.tick
		r.admit()
		w.Step(r.tick)
	}
	w.Work.Start()
	w.Server.Tick(now)
	w.Work.Stop()
	r.work = w.Work.Take()
	r.dispatch(down, false)

	r.feedClients()
	r.answer()
	r.dispatch(up, false)
	r.updatePresence()

	r.tick++
	r.kept.mark(r)
	r.over = r.Settling() && (r.tick > r.lastArrive && r.settled() || r.tick > r.lastActed+w.Rate.First(scene.SettleLimit))
	return r.err == nil
}

// feedServer has the server read what has reached it.
func (r *Run) feedServer() {
	if r.replay != nil {
		r.replay.playTurn(r.peers)
	}
	for _, p := range r.peers {
		p.ways[up].path.Deliver(r.tick, func(packet []byte) {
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

func (r *Run) now() time.Time { return r.world.Rate.Instant(r.tick) }

// NextTick returns the tick that Step plays next, or is playing.
func (r *Run) NextTick() unit.Tick { return r.tick }

// Settling reports whether NextTick is past the scenario's duration.
func (r *Run) Settling() bool { return !r.world.Endless && r.tick >= r.world.Ticks }

// Err returns what stopped the run early, if anything did.
func (r *Run) Err() error { return r.err }

// Close ends the run. Nothing that it sends is counted or observed.
func (r *Run) Close() error {
	r.over, r.observers = true, nil
	err := r.world.Server.Close()
	if r.sockets != nil {
		err, r.sockets = errors.Join(err, r.sockets.Close()), nil
	}
	return err
}

func (r *Run) reportObject(o *stage.Object) {
	for _, observer := range r.observers {
		if observer.Object != nil {
			observer.Object(o)
		}
	}
}

func (r *Run) reportCall(call drive.Call) {
	for _, observer := range r.observers {
		if from := r.byConn[call.Sender]; observer.Call != nil && from != nil {
			observer.Call(&from.Client, call)
		}
	}
}

func (r *Run) reportEvent(p *peer, event drive.Event) {
	for _, observer := range r.observers {
		if observer.Event != nil {
			observer.Event(&p.Client, event)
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
