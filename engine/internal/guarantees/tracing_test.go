package guarantees_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/enginetest"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// A traced connection takes none of the engine's short cuts, so it is the measure of them.

const herdDesign = `
classes:
  Walker:
    baseline: %s
    relevance: {within: 60}
    fields:
      position: {type: vec2, range: [-100, 100], precision: 0.01%s}
      shy: bool
      secret: {type: int, when: "!shy"}
      name: {type: string, max: 2000}
  Runner: {extends: Walker, baseline: %s}
`

type herdMember struct {
	Position engine.Vec2
	Shy      bool
	Secret   int64
	Name     string
}

// herd is a game in which most objects move on every tick, and now and then something else happens to one.
type herd struct {
	*enginetest.Rig
	random  *rand.Rand
	classes []*engine.Class[herdMember]
	members []*engine.Entity[herdMember]
}

func (h *herd) spawn() *engine.Entity[herdMember] {
	at := engine.Vec2{X: 100*h.random.Float64() - 50, Y: 100*h.random.Float64() - 50}
	return h.classes[h.random.IntN(4)/3].Spawn(herdMember{Position: at})
}

func (h *herd) act(i int) {
	e, dice := h.members[i], h.random.IntN(1500)
	if dice < 20 {
		return
	}
	m := e.Edit()
	m.Position.X += 0.3 * (h.random.Float64() - 0.4)
	if i%8 == 0 {
		m.Secret = h.random.Int64()
	}
	switch dice {
	case 20, 21, 22, 23, 24, 25, 26, 27, 28, 29:
		m.Shy = !m.Shy
	case 30:
		m.Name = string(bytes.Repeat([]byte{byte('a' + i%26)}, []int{3, 40, 1100}[h.random.IntN(3)]))
	case 31:
		e.Teleport()
	case 32:
		_ = e.SetOwner(h.Peers[0].Conn)
	case 33:
		e.Destroy()
		h.members[i] = h.spawn()
	case 34:
		e.TearOff()
		h.members[i] = h.spawn()
	}
}

// disturb gives a peer a new link and budget.
func (h *herd) disturb(p *enginetest.Peer) {
	pick := h.random.IntN
	p.Impair(pick(5), pick(4)/2, []float64{0, 0, 0.02, 0.2}[pick(4)])
	p.Conn.SetBudget(engine.BitRate(len(h.members) * []int{400, 700, 10_000, 10_000, 10_000}[pick(5)]))
}

// playHerd returns the packets that each client was sent.
func playHerd(t *testing.T, seed uint64, accuracy string, detail trace.Detail) (sent [][][]byte) {
	t.Helper()
	baselines := [][]any{{"acked", "sent"}, {"sent", "acked"}, {"sent", "sent"}}[seed%3]
	h := &herd{Rig: enginetest.New(t, fmt.Sprintf(herdDesign, baselines[0], accuracy, baselines[1]), engine.ServerOptions{}), random: rand.New(rand.NewPCG(seed, 1))}
	for _, name := range []string{"Walker", "Runner"} {
		h.classes = append(h.classes, must(engine.Bind[herdMember](h.Server, name)))
	}
	for range []int{30, 30, 70, 30, 400}[seed%5] { // the most take several packets a tick
		h.members = append(h.members, h.spawn())
	}
	for range 2 {
		p := h.Join(engine.ClientOptions{})
		p.Conn.SetViews(engine.ViewAt(engine.Vec3{}, engine.Vec3{X: 1}))
		p.Down.Keep = true
		drive.ServerOf(h.Server).Trace(p.Conn.ID(), &trace.Hooks{Detail: detail})
	}
	for tick := range 200 {
		if tick%20 == 0 {
			h.disturb(h.Peers[tick/20%2])
		}
		for i := range h.members {
			h.act(i)
		}
		h.Step(1)
	}
	for _, p := range h.Peers {
		if p.Client.Err() != nil {
			t.Fatal(p.Client.Err())
		}
		sent = append(sent, p.Down.Sent)
	}
	return sent
}

func TestTracingChangesNoByte(t *testing.T) {
	for seed := range uint64(9) {
		wantSameBytes(t, fmt.Sprint("seed ", seed), playHerd(t, seed, "", trace.Totals), playHerd(t, seed, "", trace.Off))
	}
}

func TestTracingChangesNoEstimate(t *testing.T) {
	const accuracy = ", accuracy: {within: 0.1, per_distance: 0.01}"
	for seed := range uint64(9) {
		wantSameBytes(t, fmt.Sprint("seed ", seed), playHerd(t, seed, accuracy, trace.Totals), playHerd(t, seed, accuracy, trace.Off))
	}
}

// Updates that lie far apart take more to name than is allowed for, so under some budget they seem to fit and do not.
func TestTracingChangesNoByteWhenTheBudgetIsMisjudged(t *testing.T) {
	play := func(detail trace.Detail) [][][]byte {
		g := newGame[herdMember](t, "Walker", "classes: {Walker: {fields: {position: vec2, shy: bool, secret: int, name: string}}}")
		var movers []*engine.Entity[herdMember]
		for i := range 4800 {
			e := g.class.Spawn(herdMember{})
			if i%16 == 0 {
				movers = append(movers, e)
			}
		}
		p := g.Join(engine.ClientOptions{})
		p.Down.Keep = true
		drive.ServerOf(g.Server).Trace(p.Conn.ID(), &trace.Hooks{Detail: detail})
		g.Settle()
		for tick := range 120 {
			p.Conn.SetBudget(engine.BitRate(240_000 - 1500*tick))
			for _, e := range movers {
				e.Edit().Shy = tick%2 == 0
			}
			g.Step(1)
		}
		return [][][]byte{p.Down.Sent}
	}
	wantSameBytes(t, "a falling budget", play(trace.Totals), play(trace.Off))
}

func wantSameBytes(t *testing.T, name string, want, got [][][]byte) {
	t.Helper()
	for client := range want {
		if len(got[client]) != len(want[client]) {
			t.Errorf("%s, client %d: %d packets, and %d when traced", name, client, len(got[client]), len(want[client]))
		}
		for i := range min(len(got[client]), len(want[client])) {
			if !bytes.Equal(got[client][i], want[client][i]) {
				t.Fatalf("%s, client %d, packet %d:\n%x, and when traced\n%x", name, client, i, got[client][i], want[client][i])
			}
		}
	}
}
