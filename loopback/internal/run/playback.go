package run

import (
	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback/internal/link"
	"github.com/repwright/repwright/loopback/internal/playback"
	"github.com/repwright/repwright/loopback/internal/scene"
)

// This file holds what a run does only when a capture takes the scenario's place.

func (r *Run) usePlayer(player *playback.Player) {
	r.player, r.actor, r.world = player, player, player.World
	player.Hooks = playback.Hooks{
		Join:   r.arrive,
		Leave:  func(place *scene.Place) { r.leave(r.peers[place.Index]) },
		Heard:  r.heard,
		Called: r.reportCall,

		Corrected: r.reportCorrection,
		Rewound:   r.reportRewind,
	}
}

func (r *Run) reportCorrection(place *scene.Place, correction stage.Correction) {
	for _, observer := range r.observers {
		if observer.Correction != nil {
			observer.Correction(&r.peers[place.Index].Client, correction)
		}
	}
}

func (r *Run) reportRewind(place *scene.Place, rewind stage.Rewind) {
	for _, observer := range r.observers {
		if observer.Rewind != nil {
			observer.Rewind(&r.peers[place.Index].Client, rewind)
		}
	}
}

// Playback implements stage.Run.
func (r *Run) Playback() *stage.Playback {
	if r.player == nil {
		return nil
	}
	return new(r.player.Info)
}

// Live reports whether the run plays a capture that is still growing.
func (r *Run) Live() bool { return r.player != nil && r.player.Live() }

// Ticks returns the scenario's duration, or how much of a live capture can be played by now.
func (r *Run) Ticks() unit.Tick {
	if r.Live() && !r.over {
		r.player.Refresh()
		for _, place := range r.world.Places[len(r.peers):] {
			r.addPeer(place)
		}
	}
	return r.world.Ticks
}

func (r *Run) replaying() bool { return r.player != nil && r.player.Exact() }

// steered notes that the user has changed the run, which then cannot be exact.
func (r *Run) steered() { r.changed = true }

// readyToPlay reports whether the capture has a tick for this Step. It ends an exact replay that cannot go on.
func (r *Run) readyToPlay() bool {
	if r.Live() && r.tick >= r.world.Ticks && r.tick >= r.Ticks() && r.Live() {
		r.fail(r.player.Err())
		return false
	}
	switch {
	case !r.replaying():
	case r.changed:
		r.simulateFromHere("a client's budget, link or views were changed here")
	case !r.player.Info.Exact:
		r.simulateFromHere("")
	case r.player.Exhausted(r.tick):
		// The captured clients answer no more. If what is on its way does not complete them, simulated ones settle.
		r.feedClientsUntil(r.tick + r.world.Rate.First(scene.SettleLimit))
		r.over = len(r.Differences(1)) == 0
		if !r.over {
			r.simulateFromHere("")
		}
	}
	r.tendCapture()
	return !r.over
}

func (r *Run) simulateFromHere(reason string) {
	captured := r.player.Simulate(r.tick, reason)
	if r.tick > 0 {
		r.clockShift = captured - r.world.Rate.Time(r.tick-1)
	}
}

// replayTick is the server's part of a tick in an exact replay.
func (r *Run) replayTick() {
	if !r.Settling() {
		r.lastActed = r.tick
	}
	r.player.Replay(r.tick)
	for _, p := range r.peers {
		p.ways[up].from.Sent.Reset() // a listening client says nothing but its goodbye
	}
}

// arrive implements playback.Hooks.Join.
func (r *Run) arrive(place *scene.Place, arrival playback.Arrival, wire engine.Wire) *link.End {
	p := r.peers[place.Index]
	if p.leaving {
		return nil
	}
	p.known = nil
	if p.Present() && p.Side != nil {
		p.known = map[unit.ObjectID]bool{}
		for _, id := range p.Side.Objects(nil) {
			p.known[id] = true
		}
	}
	r.resetLink(p)
	for way := range p.ways {
		p.ways[way].route = r.player.NewRoute(place, way == int(up))
	}
	p.Err, p.warming = nil, arrival == playback.Warming
	if !r.connectClient(p, wire) {
		return nil
	}
	if arrival == playback.Listening && p.Side != nil {
		p.Side.OnlyListen()
	}
	r.arrived = r.arrived || arrival != playback.Listening
	r.seated(p)
	return &p.ways[down].from
}

// greetArrivals has the server hear the hellos of the clients that a capture has just let in, so that they join
// on the tick on which the captured clients did.
func (r *Run) greetArrivals() {
	if r.arrived {
		r.arrived = false
		r.sayHello()
	}
}

// endWarming runs once a tick's packets have left the server.
func (r *Run) endWarming() {
	for _, p := range r.peers {
		if p.warming && p.Conn.Connected() {
			p.warming = false
			r.player.Warm(p.Place)
		}
	}
}

// heard implements playback.Hooks.Heard. The captured packet is not decoded, so it is one span.
func (r *Run) heard(place *scene.Place, data []byte) {
	p := r.peers[place.Index]
	r.packet = stage.Packet{Client: &p.Client, Up: true, Tick: r.tick, Settling: r.Settling(), Data: data, Fate: stage.Fate{Arrives: r.tick}}
	if p.Detail != trace.Off {
		r.packet.Spans = []trace.Span{{Bits: unit.Bits(8 * len(data)), Label: capturedLabel}}
	}
	r.account(p, up, &r.packet)
}

var capturedLabel = &trace.Label{Name: "captured"}
