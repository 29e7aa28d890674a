package main

import (
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/schema"
)

// This file plays a load as a game would: through the typed API, with no scenario. It plays it twice. The first
// time real clients answer, and their packets are taped; the second time the server is alone with the tape, so
// that the time, the allocations and the memory that are measured are all its own.

type unit struct {
	Position engine.Vec3
	Yaw      float64
	Health   int
}

// latency is each way, in ticks.
const latency = 2

// wire is one end of a link that loses nothing.
type wire struct {
	tick    *int
	in, out *[]parcel // nil out discards
	read    int
}

type parcel struct {
	due  int
	data []byte
}

func (w *wire) Send(packet []byte) {
	if w.out != nil {
		*w.out = append(*w.out, parcel{*w.tick + latency, slices.Clone(packet)})
	}
}

func (w *wire) Receive() ([]byte, error) {
	if w.read == len(*w.in) || (*w.in)[w.read].due > *w.tick {
		return nil, nil
	}
	w.read++
	return (*w.in)[w.read-1].data, nil
}

func (w *wire) Close() error { return nil }

// game is a load's server.
type game struct {
	load    load
	server  *engine.Server
	random  *rand.Rand
	walkers []*engine.Entity[unit]
	next    []unit
	tick    int
}

func newGame(l load, s *schema.Schema, workers int) (*game, error) {
	server, err := engine.NewServer(s, engine.ServerOptions{Workers: workers})
	if err != nil {
		return nil, err
	}
	return populate(l, server)
}

// populate spawns a load's units.
func populate(l load, server *engine.Server) (*game, error) {
	units, err := engine.Bind[unit](server, "Unit")
	if err != nil {
		return nil, err
	}
	g := &game{load: l, server: server, random: rand.New(rand.NewPCG(1, 1))}
	for i := range l.walkers + l.idlers + l.distant {
		u := unit{engine.Vec3{X: g.within(l.side / 2), Y: g.within(l.side / 2)}, g.random.Float64() * 360, 100}
		if i >= l.walkers+l.idlers {
			u.Position = engine.Vec3{X: l.side*1.3 + g.within(l.side*0.6), Y: g.within(l.reach())}
		}
		e := units.Spawn(u)
		if i < l.walkers {
			g.walkers, g.next = append(g.walkers, e), append(g.next, u)
		}
	}
	return g, nil
}

func (g *game) within(reach float64) float64 { return (2*g.random.Float64() - 1) * reach }

func (g *game) now() time.Time { return time.Unix(0, int64(g.tick)*int64(time.Second)/tickRate) }

func (g *game) attach(seat int, link engine.Link) {
	conn := g.server.Attach(link)
	conn.SetViews(engine.ViewFrom(g.walkers[seat].Object))
	if g.load.budget > 0 {
		conn.SetBudget(g.load.budget)
	}
}

// simulate is the game's own work, which is not measured.
func (g *game) simulate() {
	for i := range g.next {
		u := &g.next[i]
		u.Yaw = math.Mod(u.Yaw+g.within(turnRate/tickRate)+360, 360)
		sin, cos := math.Sincos(u.Yaw * math.Pi / 180)
		x, y := u.Position.X+cos*walkSpeed/tickRate, u.Position.Y+sin*walkSpeed/tickRate
		if max(math.Abs(x), math.Abs(y)) < g.load.side/2 {
			u.Position = engine.Vec3{X: x, Y: y, Z: 20 + 10*math.Sin(x/100)*math.Cos(y/100)}
		} else {
			u.Yaw += 180
		}
		if g.random.IntN(100) == 0 {
			u.Health = 1 + g.random.IntN(100)
		}
	}
}

// replicate is the server's work.
func (g *game) replicate() {
	g.write()
	g.server.Tick(g.now())
}

func (g *game) write() {
	for i, e := range g.walkers {
		*e.Edit() = g.next[i]
	}
}

// tape plays a load with real clients, and returns what each sent.
func tape(l load, s *schema.Schema) ([][]parcel, error) {
	g, err := newGame(l, s, 1)
	if err != nil {
		return nil, err
	}
	up, down := make([][]parcel, l.clients), make([][]parcel, l.clients)
	clients, ends := make([]*engine.Client, l.clients), make([]*wire, l.clients)
	for i := range clients {
		g.attach(i, &wire{tick: &g.tick, in: &up[i], out: &down[i]})
		ends[i] = &wire{tick: &g.tick, in: &down[i], out: &up[i]}
		if clients[i], err = engine.NewClient(s, ends[i], engine.ClientOptions{}); err != nil {
			return nil, err
		}
	}
	for ; g.tick < l.seconds*tickRate && err == nil; g.tick++ {
		g.simulate()
		g.replicate()
		for i, c := range clients {
			err = errors.Join(err, c.Update(g.now()))
			down[i], ends[i].read = slices.Delete(down[i], 0, ends[i].read), 0
		}
	}
	return up, err
}

// replay returns a game whose clients are a tape.
func replay(l load, s *schema.Schema, up [][]parcel, workers int) (*game, error) {
	g, err := newGame(l, s, workers)
	for i := 0; err == nil && i < len(up); i++ {
		g.attach(i, &wire{tick: &g.tick, in: &up[i]})
	}
	return g, err
}

// typedResult is what a server took, alone.
type typedResult struct {
	mean, median, p99 time.Duration
	allocations       float64 // a tick, in the run's second half
	heap              uint64  // bytes live at the end
}

func measureTyped(l load, s *schema.Schema, up [][]parcel, workers int) (typedResult, error) {
	before := liveHeap()
	g, err := replay(l, s, up, workers)
	if err != nil {
		return typedResult{}, err
	}
	times := make([]time.Duration, l.seconds*tickRate)
	var total time.Duration
	var halfway, end runtime.MemStats
	for ; g.tick < len(times); g.tick++ {
		if g.tick == len(times)/2 {
			runtime.ReadMemStats(&halfway)
		}
		g.simulate()
		start := time.Now()
		g.replicate()
		times[g.tick] = time.Since(start)
		total += times[g.tick]
	}
	runtime.ReadMemStats(&end)
	heap := liveHeap() - before
	if g.server.Stats().Clients != l.clients {
		return typedResult{}, errors.New("the server dropped a taped client")
	}
	slices.Sort(times)
	return typedResult{
		mean: total / time.Duration(len(times)), median: times[len(times)/2], p99: times[len(times)*99/100], heap: heap,
		allocations: float64(end.Mallocs-halfway.Mallocs) / float64(len(times)-len(times)/2),
	}, nil
}

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}
