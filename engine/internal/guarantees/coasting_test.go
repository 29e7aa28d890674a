package guarantees_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/enginetest"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// A class of plain numbers with `accuracy` takes several short cuts. `history` closes those of quantizing, and tracing
// closes the rest.
const strollDesign = `
classes:
  Stroller:
    %s
    relevance: {within: 80}
    fields:
      position: {type: vec3, range: [-100, 100], precision: 0.01, accuracy: {within: 0.03, per_distance: 0.004}}
      yaw: {type: angle, bits: 14, accuracy: {within: 1, per_distance: 0.1}}
      aim: {type: rotator, bits: 12, accuracy: {within: 2}, when: "mood != 3"}
      mood: {type: int, range: [0, 3]}
      plan: {type: int, when: owner_only}
`

type stroller struct {
	Position engine.Vec3
	Yaw      float64
	Aim      engine.Rotator
	Mood     int
	Plan     int
}

// stroll moves an object for one tick. Each walks for a while, and then rests.
func stroll(e *engine.Entity[stroller], i, tick int, random *rand.Rand) {
	if (tick+7*i)%90 >= 55 {
		return
	}
	s := e.Edit()
	s.Yaw += 8 * (random.Float64() - 0.3) // it is never wrapped
	sin, cos := math.Sincos(s.Yaw * math.Pi / 180)
	s.Position = engine.Vec3{X: s.Position.X + 0.2*cos, Y: s.Position.Y + 0.2*sin, Z: math.Sin(s.Position.X / 9)}
	s.Aim.Pitch, s.Aim.Roll = s.Aim.Pitch+1.5, 20*sin
	switch random.IntN(150) {
	case 0, 1, 2:
		s.Mood = random.IntN(4)
	case 3:
		s.Position.X = 240*random.Float64() - 120 // some are out of range
		e.Teleport()
	case 4:
		e.Teleport()
	}
}

// strollOptions is what may differ between two games that send the same bytes.
type strollOptions struct {
	history string
	detail  trace.Detail
	plans   bool // a field that no client may see changes on every tick
}

func playStroll(t *testing.T, seed uint64, o strollOptions) (sent [][][]byte) {
	t.Helper()
	rig, random := enginetest.New(t, fmt.Sprintf(strollDesign, o.history), engine.ServerOptions{}), rand.New(rand.NewPCG(seed, 2))
	class := must(engine.Bind[stroller](rig.Server, "Stroller"))
	var all []*engine.Entity[stroller]
	for range 40 {
		all = append(all, class.Spawn(stroller{Position: engine.Vec3{X: 160*random.Float64() - 80, Y: 160*random.Float64() - 80}}))
	}
	for range 3 {
		p := rig.Join(engine.ClientOptions{})
		p.Down.Keep = true
		drive.ServerOf(rig.Server).Trace(p.Conn.ID(), &trace.Hooks{Detail: o.detail})
	}
	for tick := range 400 {
		if tick%25 == 0 {
			views := []engine.View{engine.ViewFrom(all[random.IntN(5)].Object), engine.ViewFrom(all[9].Object).Zoomed(3)}
			p := rig.Peers[tick/25%3]
			p.Conn.SetViews(views[:1+random.IntN(2)]...)
			p.Conn.SetBudget([]engine.BitRate{6000, 1_000_000, 1_000_000}[random.IntN(3)])
			p.Impair(1+random.IntN(3), 0, 0.08*float64(random.IntN(2)))
		}
		for i, e := range all {
			stroll(e, i, tick, random)
			if o.plans {
				e.Edit().Plan++
			}
		}
		rig.Step(1)
	}
	for _, p := range rig.Peers {
		if p.Client.Err() != nil {
			t.Fatal(p.Client.Err())
		}
		sent = append(sent, p.Down.Sent[5:]) // the handshake may depend on the design
	}
	return sent
}

func TestShortCutsChangeNoEstimate(t *testing.T) {
	for seed := range uint64(6) {
		general := playStroll(t, seed, strollOptions{history: "history: 100ms", detail: trace.Totals})
		wantSameBytes(t, fmt.Sprint("seed ", seed), general, playStroll(t, seed, strollOptions{}))
	}
}

func TestASecretChangesNoEstimate(t *testing.T) {
	for seed := range uint64(6) {
		wantSameBytes(t, fmt.Sprint("seed ", seed), playStroll(t, seed, strollOptions{}), playStroll(t, seed, strollOptions{plans: true}))
	}
}
