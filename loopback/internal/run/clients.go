package run

import (
	"runtime"
	"slices"
	"sync"

	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/unit"
)

// fewestPerCore is how many clients make it worth waking another core to read their packets.
const fewestPerCore = 8

func (p *peer) running() bool { return p.Present() && p.Engine != nil && p.Err == nil }

// feedClients has each client read what has reached it. With many clients that is most of a run's work, and
// they share nothing, so it spreads over the cores unless it would call a team's code or an observer there.
func (r *Run) feedClients() { r.feedClientsUntil(r.tick) }

func (r *Run) feedClientsUntil(arrived unit.Tick) {
	for _, p := range r.peers {
		p.ways[down].deliver(arrived, func(packet []byte) { r.deliver(p, packet) })
	}
	cores := min(runtime.GOMAXPROCS(0), len(r.peers)/fewestPerCore)
	if cores < 2 || r.replay != nil || r.watchesEvents() || len(r.config.Serializers) > 0 {
		r.read(r.peers)
		return
	}
	var reading sync.WaitGroup
	for share := range slices.Chunk(r.peers, (len(r.peers)+cores-1)/cores) {
		reading.Go(func() { r.read(share) })
	}
	reading.Wait()
}

func (r *Run) deliver(p *peer, packet []byte) {
	if !p.running() {
		return
	}
	for _, observer := range r.observers {
		if observer.Delivered != nil {
			observer.Delivered(&p.Client, packet)
		}
	}
	p.ways[up].from.Deliver(packet)
}

func (r *Run) read(peers []*peer) {
	for _, p := range peers {
		if p.running() {
			p.Err = p.Engine.Receive(r.now())
			if p.shipped != nil {
				p.shipped.listen(r.now())
			}
		}
	}
}

// answer has each client send its acknowledgements and calls.
func (r *Run) answer() {
	for _, p := range r.peers {
		if p.running() {
			r.actor.ReleaseCalls(p.Place)
			p.Engine.Send(r.now())
		}
	}
}

func (r *Run) watchesEvents() bool {
	return slices.ContainsFunc(r.observers, func(o stage.Observer) bool { return o.Event != nil || o.Seen != nil })
}
