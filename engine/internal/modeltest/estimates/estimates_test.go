package estimates_test

import (
	"flag"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/enginetest"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/test/testgen"
)

var (
	firstSeed = flag.Uint64("first", 0, "the first game's seed")
	seeds     = flag.Uint64("seeds", 100, "how many games to play")
)

func TestTheBoundHoldsInEveryCalm(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { newGame(t, seed).play() })
	}
}

// The fields of the class. Those with random types follow them.
const (
	position = iota
	hidden
	cargo
	firstRandom
)

type object struct {
	entity     *engine.Object
	values     []value.Value
	velocities []value.Vec
	// truths holds, by tick, what each field's bound is measured from.
	truths map[engine.Tick][]value.Value
}

type game struct {
	*enginetest.Rig
	*testgen.Gen
	server  drive.Server
	class   *model.Class
	alive   []*object
	objects map[engine.ObjectID]*object
	eye     value.Vec
	zoom    float64
	checked int
}

func design(t *testing.T, g *testgen.Gen) string {
	var fields strings.Builder
	for i := range 1 + g.IntN(4) {
		keys := g.Continuous()
		plain := enginetest.Parse(t, "classes: {A: {fields: {f: {"+keys+"}}}}")
		within := max(state.WorstError(model.Of(plain).Classes[0].Fields[0].Type), 1e-4) * []float64{1, 1.5, 4, 300}[g.IntN(4)]
		fmt.Fprintf(&fields, "      f%d: {%s, when: %s, smooth: true, accuracy: {within: %g, per_distance: %g}}\n",
			i, keys, []string{"always", "always", `"!hidden"`, "skip_owner"}[g.IntN(4)], within, within*float64(g.IntN(3))/10)
	}
	return fmt.Sprintf(`
classes:
  Thing:
    role: autonomous
    baseline: %s
    relevance: {within: 60}
    fields:
      position: {type: vec2, precision: 0.01, accuracy: {within: 0.02, per_distance: 0.002}}
      hidden: bool
      cargo: {type: string, max: 3000}
%s`, []string{"acked", "sent"}[g.IntN(2)], &fields)
}

func newGame(t *testing.T, seed uint64) *game {
	g := &game{Gen: testgen.New(seed), objects: map[engine.ObjectID]*object{}}
	g.Wild = seed%4 == 0
	g.Rig = enginetest.New(t, design(t, g.Gen), engine.ServerOptions{Workers: 1 + int(seed%2)})
	g.Seed, g.server, g.class = seed, drive.ServerOf(g.Server), model.Of(g.Schema).Classes[0]
	for _, wire := range []engine.Wire{1, 2, 2} {
		g.Join(engine.ClientOptions{Wire: wire})
	}
	return g
}

func (g *game) play() {
	for range 2 {
		g.storm()
		g.calm()
	}
	g.Settle()
	g.step()
	for _, p := range g.Peers {
		for _, id := range g.server.Relevant(p.Conn.ID(), nil) {
			g.checkCopy(p, g.objects[id], g.Server.NextTick()-1)
		}
		if malformed := p.Client.Stats().PacketsMalformed; malformed > 0 || p.Client.Err() != nil {
			g.T.Fatalf("%d malformed packets; %v", malformed, p.Client.Err())
		}
	}
	if g.checked == 0 {
		g.T.Fatal("nothing was checked")
	}
}

func (g *game) storm() {
	g.eye, g.zoom = value.Vec{g.Float64() * 20}, []float64{1, 1, 8}[g.IntN(3)]
	for _, p := range g.Peers {
		p.Impair(1+g.IntN(3), g.IntN(3), 0.3*g.Float64())
		p.Conn.SetBudget([]engine.BitRate{16_000, 10_000_000}[g.IntN(2)])
		p.Conn.SetViews(engine.ViewAt(engine.Vec3{X: g.eye[0]}, engine.Vec3{}).Zoomed(g.zoom))
	}
	for range 25 {
		g.act()
		o := g.alive[g.IntN(len(g.alive))]
		if g.IntN(10) == 0 { // sometimes more than a packet holds
			o.values[cargo] = value.Text(strings.Repeat(fmt.Sprint(g.IntN(10)), g.IntN(2000)))
			o.entity.MarkDirty()
		}
		g.step()
	}
	for _, o := range g.alive {
		o.values[cargo] = value.Text("")
		o.entity.MarkDirty()
	}
}

func (g *game) calm() {
	// These are ticks for the large states that are under way. One with a field that is no longer due first pauses for
	// a second.
	const mending = 30 + 30
	for _, p := range g.Peers {
		p.Impair(p.Down.Delay, 0, 0)
		p.Conn.SetBudget(10_000_000)
	}
	for tick := range mending + 25 {
		g.act()
		g.step()
		for _, p := range g.Peers {
			if tick >= mending {
				g.checkClient(p)
			}
		}
	}
}

func (g *game) act() {
	d := model.Of(g.Schema)
	for len(g.alive) < 6 {
		o := &object{values: g.Fields(d, g.class.Fields), velocities: make([]value.Vec, len(g.class.Fields))}
		o.values[position], o.values[cargo] = value.Vector(value.Vec{g.Float64() * 90}), value.Text("")
		o.entity, o.truths = g.Server.Object(g.server.Spawn(g.class, o.values)), map[engine.Tick][]value.Value{}
		g.alive, g.objects[o.entity.ID()] = append(g.alive, o), o
	}
	for _, o := range g.alive {
		g.move(o)
	}
	o := g.alive[0]
	switch g.IntN(40) {
	case 0, 1:
		o.entity.Destroy()
		g.alive = g.alive[1:]
	case 2:
		o.entity.TearOff()
		g.alive = g.alive[1:]
	case 3, 4:
		if err := o.entity.SetOwner(g.Peers[g.IntN(len(g.Peers))].Conn); err != nil {
			g.T.Fatal(err)
		}
	case 5, 6, 7:
		o.values[hidden] = value.Bool(!o.values[hidden].Bool())
	}
}

func (g *game) move(o *object) {
	for i, f := range g.class.Fields {
		if f.Accuracy == nil {
			continue
		}
		v, velocity := o.values[i].Vec(), &o.velocities[i]
		switch event := g.IntN(40); {
		case event == 0:
			*velocity = value.Vec{}
		case event == 1 && i != position:
			v = g.Value(model.Of(g.Schema), f.Type).Vec()
		case event < 6:
			for axis := range f.Type.Kind.Axes() {
				velocity[axis] = g.NormFloat64() * f.Accuracy.Within * []float64{0.1, 1, 20}[g.IntN(3)]
			}
		}
		for axis := range v {
			v[axis] += velocity[axis]
		}
		for axis, r := range f.Type.Ranges {
			v[axis] = min(max(v[axis], r.Lo), r.Hi)
		}
		o.values[i] = value.Vector(v)
	}
	o.entity.MarkDirty()
}

func (g *game) step() {
	tick := g.Server.NextTick()
	g.Step(1)
	for _, o := range g.alive {
		truth := g.server.State(o.entity.ID(), nil)
		for i, f := range g.class.Fields {
			off := state.Distance(f.Type, o.values[i], truth[i]) // 0 for what is not finite
			v := o.values[i].Vec()
			inRange := off <= state.WorstError(f.Type)*1.0001 && max(math.Abs(v[0]), math.Abs(v[1]), math.Abs(v[2])) < 1e150
			if f.Accuracy != nil && off > 0 && inRange {
				truth[i] = o.values[i]
			}
		}
		o.truths[tick] = truth
	}
}

// checkClient checks the copies of the objects that are well within a client's reach. One that has left it may
// wait a little for its removal.
func (g *game) checkClient(p *enginetest.Peer) {
	tick := p.Client.NewestTick()
	for _, o := range g.alive {
		if o.truths[tick] != nil && p.Client.Replica(o.entity.ID()) != nil && g.distance(o, tick) < 55 {
			g.checkCopy(p, o, tick)
		}
	}
}

func (g *game) distance(o *object, tick engine.Tick) float64 {
	return state.Distance(g.class.Fields[position].Type, value.Vector(g.eye), o.truths[tick][position])
}

func (g *game) checkCopy(p *enginetest.Peer, o *object, tick engine.Tick) {
	g.T.Helper()
	id, truth := o.entity.ID(), o.truths[tick]
	got, _ := drive.ClientOf(p.Client).Fields(id, nil)
	replica := p.Client.Replica(id)
	for i, f := range g.class.Fields {
		if f.Accuracy == nil || !isDue(f, truth[hidden].Bool(), replica.Owned()) {
			continue
		}
		bound := max(f.Accuracy.Within, f.Accuracy.PerDistance*g.distance(o, tick)/g.zoom)
		if p.Client.Wire() == 1 || replica.Role() == engine.RoleAutonomous {
			bound = state.WorstError(f.Type)
		}
		off := state.Distance(f.Type, got[i], truth[i])
		if sum := got[i].Vec(); off > bound*1.001+1e-9 || math.IsNaN(sum[0]+sum[1]+sum[2]+sum[3]) {
			g.T.Fatalf("on tick %d and wire %d, %s of %d is %v, which is %g from %v; the bound is %g",
				tick, p.Client.Wire(), f.Name, id, got[i].Vec(), off, truth[i].Vec(), bound)
		}
		g.checked++
	}
	if tick == g.Server.NextTick()-1 {
		g.checkPicture(p, id, got)
	}
}

func isDue(f *model.Field, hidden, owned bool) bool {
	switch {
	case f.When == nil || f.When.Preset == "always":
		return true
	case f.When.Preset == "skip_owner":
		return !owned
	}
	return !hidden
}

// checkPicture checks that the server knows how far off a client is.
func (g *game) checkPicture(p *enginetest.Peer, id engine.ObjectID, got []value.Value) {
	for _, e := range g.server.Explain(p.Conn.ID(), id).Estimates {
		off := state.Distance(e.Field.Type, got[e.Field.Index], e.Truth)
		if math.Abs(off-e.Error) > 1e-6*(1+off) {
			g.T.Fatalf("%s of %d is off by %g, and the server believes %g", e.Field.Name, id, off, e.Error)
		}
	}
}
