package guarantees_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/repwright/repwright/engine"
)

type mover struct {
	Position engine.Vec3
	Noise    int
}

const movers = `
prioritizers:
  near: {kind: sphere, inner: 10, outer: 110, inner_priority: 1, outer_priority: 0.5, outside_priority: 0.1, owner_boost: 2}
  ahead: {kind: view, angle: 90, outer: 200, inner_priority: 1, outside_priority: 0.1}
  few: {kind: count, limit: 2}
  mine: {kind: custom, throttle: 5, like: near}
classes:
  Mover:
    fields: {position: vec3, noise: {type: int, range: [0, 1000000], predict: none}}
  Slow: {extends: Mover, rate: 20}`

func spawnMovers(class *engine.Class[mover], count int) []*engine.Entity[mover] {
	all := make([]*engine.Entity[mover], count)
	for i := range all {
		all[i] = class.Spawn(mover{})
	}
	return all
}

// churn changes every object on each of some ticks, and returns the bytes that a client was sent on each.
func churn(g *game[mover], p *player[mover], all []*engine.Entity[mover], ticks int) (sent []int64) {
	for range ticks {
		for _, o := range all {
			o.Edit().Noise++
		}
		before := p.Conn.Stats().BytesSent
		g.Step(1)
		sent = append(sent, p.Conn.Stats().BytesSent-before)
	}
	return sent
}

func TestTheBudgetHoldsOverAnySecondAndEveryObjectGetsItsTurn(t *testing.T) {
	for _, c := range []struct {
		budget engine.BitRate
		rate   float64
	}{{8000, 0}, {8000, 7}, {200_000, 0}, {64_000, 11}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			g := newGame[mover](t, "Mover", movers)
			p, all := g.join(), spawnMovers(g.class, 600)
			p.Impair(2, 0, 0.05)
			p.Conn.SetBudget(c.budget)
			p.Conn.SetRate(c.rate)
			all[0].SetPriority(0.05)
			sent := churn(g, p, all, 3000)
			var second, total int64
			for i, bytes := range sent {
				if second, total = second+bytes, total+bytes; i >= 30 {
					second -= sent[i-30]
				}
				if second > int64(c.budget)/8+engine.MaxPacket {
					t.Fatalf("the second up to tick %d took %d bytes", i, second)
				}
			}
			if used := float64(total) * 8 / 100 / float64(c.budget); used < 0.9 || used > 1.005 {
				t.Errorf("%.1f%% of the budget was used", 100*used)
			}
			if packets := float64(p.Conn.Stats().PacketsSent); c.rate > 0 && packets > 100*c.rate+2 {
				t.Errorf("%v packets went in 100 s", packets)
			}
			for _, o := range all {
				if p.sees(t, o).Noise == 0 {
					t.Fatalf("object %d never had its turn", o.ID())
				}
			}
		})
	}
}

func TestUnderPressureUpdatesArriveInProportionToPriority(t *testing.T) {
	g := newGame[mover](t, "Mover", movers)
	p, all := g.join(), spawnMovers(g.class, 100)
	p.Conn.SetBudget(8000)
	all[0].SetPriority(3)
	all = append(all, g.class.Spawn(mover{}, engine.WithPriority(3)))
	churn(g, p, all, 3000)
	for _, i := range []int{0, 100} {
		if ratio := float64(p.updates[all[i].ID()]) / float64(p.updates[all[1].ID()]); math.Abs(ratio-3) > 0.4 {
			t.Errorf("object %d, of priority 3, got %.2f times the updates of priority 1", i, ratio)
		}
	}
}

func TestALostUpdateKeepsItsPlace(t *testing.T) {
	g := newGame[mover](t, "Mover", movers)
	p, all := g.join(), spawnMovers(g.class, 300)
	g.Settle()
	p.Conn.SetBudget(8000)
	churn(g, p, all, 200)
	p.Down.Loss = 1
	churn(g, p, all, 1)
	p.Down.Loss = 0
	churn(g, p, all, 5)
	var oldest, newest engine.Tick = math.MaxInt64, g.Server.NextTick()
	for _, o := range all {
		oldest = min(oldest, p.Find(o.ID()).StateTick())
	}
	churn(g, p, all, 200)
	lap := engine.Tick(0)
	for _, o := range all {
		lap = max(lap, g.Server.NextTick()-p.Find(o.ID()).StateTick())
	}
	if newest-oldest > lap+3 {
		t.Errorf("after a loss an object was %d ticks old; a lap of the queue takes %d", newest-oldest, lap)
	}
}

func TestPrioritizersScoreAsTheirSettingsSay(t *testing.T) {
	g := newGame[mover](t, "Mover", movers)
	p := g.join()
	lookFrom(p.Conn, 0)
	for _, c := range []struct {
		prioritizer string
		position    engine.Vec3
		owned       bool
		priority    float64
		want        float64
	}{
		{"near", at(10), false, 0, 1}, {"near", at(60), false, 0, 0.75}, {"near", at(111), false, 0, 0.1},
		{"near", at(60), true, 4, 6}, {"mine", at(60), false, 0, 0.75},
		{"ahead", engine.Vec3{X: 10, Y: 9}, false, 0, 1}, {"ahead", engine.Vec3{X: 10, Y: 11}, false, 0, 0.1},
		{"ahead", at(201), false, 0, 0.1}, {"", at(0), false, math.NaN(), 0.001}, {"", at(0), false, -1, 0.001},
	} {
		o := g.class.Spawn(mover{Position: c.position})
		check(o.SetPrioritizer(c.prioritizer))
		if o.SetPriority(c.priority); c.owned {
			check(o.SetOwner(p.Conn))
		}
		g.Step(1)
		equal(t, fmt.Sprint("the priority of ", c), o.Priority(p.Conn), c.want)
	}
	if g.class.Spawn(mover{}).SetPrioritizer("nope") == nil {
		t.Error("an unknown prioritizer was accepted")
	}
}

func TestACountPrioritizerTakesTurnsAndOwnedObjectsGoBesides(t *testing.T) {
	g := newGame[mover](t, "Mover", movers)
	p, all := g.join(), spawnMovers(g.class, 11)
	for _, o := range all {
		check(o.SetPrioritizer("few"))
	}
	check(all[10].SetOwner(p.Conn))
	g.Settle()
	churn(g, p, all, 50)
	for _, o := range all[:10] {
		equal(t, "an object's updates", p.updates[o.ID()], 10)
	}
	equal(t, "the owned object's updates", p.updates[all[10].ID()], 50)
}

func TestACustomPrioritizerScoresOnlyDirtyObjectsWithinItsThrottle(t *testing.T) {
	scored, largest := map[engine.ObjectID]int{}, 0
	g := newGameWith[mover](t, "Mover", movers, engine.ServerOptions{Prioritizers: map[string]engine.Prioritizer{
		"mine": func(_ *engine.Conn, batch []engine.Candidate) {
			largest = max(largest, len(batch))
			for i, c := range batch {
				if scored[c.Object.ID()]++; c.Object.ID() == 1 {
					batch[i].Score = 10
				}
			}
		},
	}})
	p, all := g.join(), spawnMovers(g.class, 60)
	g.Settle()
	for _, o := range all {
		check(o.SetPrioritizer("mine"))
	}
	all[1].SetAlwaysScored(true)
	p.Conn.SetBudget(4000)
	churn(g, p, all[:50], 200)
	equal(t, "the largest batch", largest, 6)
	equal(t, "the objects scored", len(scored), 50)
	equal(t, "the scores of the marked object", scored[2], 200)
	if p.updates[1] < 4*p.updates[3] {
		t.Errorf("the favourite got %d updates and another %d", p.updates[1], p.updates[3])
	}
}

func TestALateJoinerGetsItsOwnAndTheHighestPrioritiesFirst(t *testing.T) {
	g := newGame[mover](t, "Mover", movers)
	all := spawnMovers(g.class, 10_000)
	g.Step(5)
	p := g.join()
	p.Conn.SetBudget(16_000)
	check(all[9999].SetOwner(p.Conn))
	all[9999].SetPriority(0.01)
	for _, o := range all[7000:7005] {
		o.SetPriority(5)
	}
	g.Step(1)
	if !p.has(all[9999]) || !p.has(all[7000]) || !p.has(all[7004]) || p.Len() > 100 {
		t.Errorf("the first tick brought %q", p.log)
	}
}

func TestACrowdOfSpawnsArrivesInOrderOfPriority(t *testing.T) {
	g := newGame[mover](t, "Mover", movers)
	all := spawnMovers(g.class, 3000)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	for i, o := range all {
		o.SetPriority(float64(len(all) - i))
	}
	p := g.join()
	p.Conn.SetBudget(32_000)
	for tick := 0; p.Len() < len(all); tick++ {
		g.Step(1)
		missing := slices.IndexFunc(all, func(o *engine.Entity[mover]) bool { return !p.has(o) })
		if missing >= 0 && missing != p.Len() || tick > 250 {
			t.Fatalf("after %d ticks the client has %d objects, but not the one in place %d", tick, p.Len(), missing)
		}
	}
}

func TestAClassRateThatDoesNotDivideTheTickRateIsKept(t *testing.T) {
	g := newGame[mover](t, "Slow", movers)
	p, all := g.join(), spawnMovers(g.class, 1)
	g.Step(30)
	churn(g, p, all, 300)
	equal(t, "the updates in ten seconds", p.updates[all[0].ID()], 200)
}

func TestWorkersWriteTheSameBytes(t *testing.T) {
	run := func(workers int) (packets [][]byte) {
		g := newGameWith[mover](t, "Mover", movers, engine.ServerOptions{Workers: workers})
		all, random := spawnMovers(g.class, 200), rand.New(rand.NewPCG(5, 6))
		for i := range 9 {
			p := g.join()
			p.Impair(i, 2, 0.1)
			p.Conn.SetBudget(engine.BitRate(20_000 * (i + 1)))
			lookFrom(p.Conn, float64(i))
			p.Down.Keep = true
		}
		for range 120 {
			for _, o := range all {
				check(o.SetPrioritizer("near"))
				o.Edit().Position.X += random.Float64()
			}
			g.Step(1)
		}
		for _, p := range g.Peers {
			packets = append(packets, p.Down.Sent...)
		}
		return packets
	}
	if !slices.EqualFunc(run(1), run(4), bytes.Equal) {
		t.Error("four workers wrote other bytes than one")
	}
}

func TestAnObjectGetsItsTurnAmongInfinitePriorities(t *testing.T) {
	g := newGame[mover](t, "Mover", movers)
	p, all := g.join(), spawnMovers(g.class, 50)
	p.Conn.SetBudget(8000)
	for _, o := range all[1:] {
		o.SetPriority(math.Inf(1))
	}
	churn(g, p, all, 35*30)
	equal(t, "the plain object's updates after its spawn", p.updates[all[0].ID()], 2)
}

func TestACountPrioritizerGivesEachObjectAnEqualShare(t *testing.T) {
	for _, count := range []int{3, 5, 7} {
		g := newGame[mover](t, "Mover", movers)
		p, all := g.join(), spawnMovers(g.class, count)
		g.Settle()
		for _, o := range all {
			check(o.SetPrioritizer("few"))
		}
		churn(g, p, all, 50*count)
		for _, o := range all {
			equal(t, fmt.Sprint("the share of one in ", count), p.updates[o.ID()], 100)
		}
	}
}

func TestALostUpdateDoesNotCountAgainstTheRate(t *testing.T) {
	g := newGame[mover](t, "Mover", `classes: {Mover: {rate: 0.5, fields: {position: vec3, noise: int}}}`)
	p, o := g.join(), g.class.Spawn(mover{})
	g.Step(90)
	o.Edit().Noise = 1
	g.losing(p, 1)
	g.Step(3)
	equal(t, "the noise soon after the loss", p.sees(t, o).Noise, 1)
	o.Edit().Noise = 2
	g.Step(55)
	equal(t, "the noise within two seconds of that", p.sees(t, o).Noise, 1)
	g.Step(5)
	equal(t, "the noise after them", p.sees(t, o).Noise, 2)
}
