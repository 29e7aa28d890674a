package guarantees_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/repwright/repwright/engine"
)

const flyers = `
classes:
  Flyer:
    role: autonomous
    baseline: %s
    fields:
      position: {type: vec3, range: [-300, 300], precision: 0.01, smooth: true, accuracy: {within: 0.02, per_distance: 0.001}}
      yaw: {type: angle, accuracy: {within: 1, per_distance: 0.05}}
      turn: {type: quat, bits: 12, accuracy: {within: 1, per_distance: 0.05}}
      up: {type: normal, bits: 12, accuracy: {within: 1, per_distance: 0.05}}
      heat: {type: float, when: "!cloaked", accuracy: {within: 0.5}}
      cloaked: bool
      health: {type: int, range: [0, 100]}
`

type flyer struct {
	Position engine.Vec3
	Yaw      float64
	Turn     engine.Quat
	Up       engine.Vec3
	Heat     float64
	Cloaked  bool
	Health   int
}

// sky is a game of flyers, seen by one client from the origin.
type sky struct {
	*game[flyer]
	p     *player[flyer]
	all   []*engine.Entity[flyer]
	past  map[engine.Tick][]flyer
	zoom  float64
	dice  *rand.Rand
	speed []engine.Vec3
}

func newSky(t *testing.T, baseline string, count int, seed uint64, options engine.ClientOptions) *sky {
	s := &sky{game: newGame[flyer](t, "Flyer", fmt.Sprintf(flyers, baseline)), past: map[engine.Tick][]flyer{}, zoom: 1}
	s.dice = rand.New(rand.NewPCG(seed, 1))
	s.p = s.play(s.Join(options))
	s.p.Conn.SetViews(engine.ViewAt(engine.Vec3{}, engine.Vec3{}))
	for i := range count {
		start := flyer{Position: engine.Vec3{X: float64(i * 200 / count)}, Turn: engine.Quat{W: 1}, Up: engine.Vec3{Z: 1}}
		s.all, s.speed = append(s.all, s.class.Spawn(start)), append(s.speed, engine.Vec3{Y: 0.1})
	}
	return s
}

// fly gives every flyer a tick of motion: mostly smooth, with some stops, bounces, jumps and other changes.
func (s *sky) fly() {
	for i, e := range s.all {
		f, v := e.Edit(), &s.speed[i]
		switch s.dice.IntN(150) {
		case 0:
			*v = engine.Vec3{}
		case 1, 2:
			*v = engine.Vec3{X: s.dice.NormFloat64() / 5, Y: s.dice.NormFloat64() / 5}
		case 3:
			f.Position.Z = s.dice.Float64() * 300
			e.Teleport()
		case 4:
			f.Cloaked = !f.Cloaked
		case 5:
			f.Health = s.dice.IntN(100)
		}
		v.X, v.Y = v.X-v.Y/100, v.Y+v.X/100
		f.Position.X, f.Position.Y = min(f.Position.X+v.X, 300), f.Position.Y+v.Y
		f.Yaw, f.Heat = f.Yaw+10*v.X, f.Heat+v.Y
		sin, cos := math.Sincos(f.Yaw * math.Pi / 360)
		f.Turn, f.Up = engine.Quat{X: 0.6 * sin, Z: 0.8 * sin, W: cos}, engine.Vec3{Y: sin, Z: cos}
	}
}

func (s *sky) step() {
	for _, e := range s.all {
		s.past[s.Server.NextTick()] = append(s.past[s.Server.NextTick()], e.Get())
	}
	s.Step(1)
}

func length(x, y, z float64) float64 { return math.Sqrt(x*x + y*y + z*z) }

// excess returns the client's largest error over its bound, as of the newest tick that it has heard of.
func (s *sky) excess() (worst float64) {
	const degrees = 180 / math.Pi
	for i, want := range s.past[s.p.Client.NewestTick()] {
		if !s.p.has(s.all[i]) {
			return math.Inf(1)
		}
		got, at := s.p.sees(s.T, s.all[i]), want.Position
		distance := length(at.X, at.Y, at.Z) / s.zoom
		turn := got.Turn.X*want.Turn.X + got.Turn.Z*want.Turn.Z + got.Turn.W*want.Turn.W
		angle := max(math.Abs(math.Remainder(got.Yaw-want.Yaw, 360)), 2*math.Acos(min(math.Abs(turn), 1))*degrees,
			math.Acos(min(got.Up.Y*want.Up.Y+got.Up.Z*want.Up.Z, 1))*degrees)
		worst = max(worst, length(got.Position.X-at.X, got.Position.Y-at.Y, got.Position.Z-at.Z)/max(0.02, 0.001*distance),
			angle/max(1, 0.05*distance))
		if !want.Cloaked {
			worst = max(worst, math.Abs(got.Heat-want.Heat)/0.5)
		}
	}
	return worst
}

func (s *sky) wantBound(when string) {
	s.T.Helper()
	if excess := s.excess(); !(excess <= 1) {
		s.T.Fatalf("%s, on tick %d, the client is off by %.3f times the bound; %v", when, s.p.Client.NewestTick(), excess, s.p.Client.Err())
	}
}

func eachSky(t *testing.T, seeds uint64, test func(t *testing.T, s *sky)) {
	for seed := range seeds {
		baseline := []string{"acked", "sent"}[seed%2]
		t.Run(fmt.Sprint(baseline, seed), func(t *testing.T) { test(t, newSky(t, baseline, 12, seed, engine.ClientOptions{})) })
	}
}

func TestWithNoLossTheBoundHoldsOnEveryTickAndFewUpdatesAreSent(t *testing.T) {
	eachSky(t, 6, func(t *testing.T, s *sky) {
		const ticks, delay = 400, 3
		s.p.Impair(delay, 0, 0)
		for tick := range ticks {
			s.fly()
			s.step()
			if tick < delay {
				continue
			}
			s.wantBound("with no loss")
			if behind := s.Server.NextTick() - s.p.Client.NewestTick(); behind > delay+1 {
				t.Fatalf("estimates move, and the client's newest packet is %d ticks old", behind)
			}
		}
		if updates := s.p.updates[s.all[11].ID()]; updates > ticks/3 {
			t.Errorf("the farthest flyer got %d updates in %d ticks", updates, ticks)
		}
	})
}

func TestAfterALossTheBoundHoldsAgainWithinARoundTripAndTwoTicks(t *testing.T) {
	eachSky(t, 12, func(t *testing.T, s *sky) {
		delay, broken := engine.Tick(1+s.dice.IntN(4)), 0
		s.p.Impair(int(delay), 0, 0)
		lastLoss := engine.Tick(0)
		for tick := range 600 {
			s.p.Down.Loss = 0
			if tick%40 < 8 && s.dice.IntN(2) == 0 {
				s.p.Down.Loss, lastLoss = 1, s.Server.NextTick()
			}
			s.fly()
			s.step()
			if s.p.Client.NewestTick() >= lastLoss+2*delay+2 {
				s.wantBound(fmt.Sprint("after a loss on tick ", lastLoss))
			} else if s.excess() > 1 {
				broken++
			}
		}
		if broken == 0 {
			t.Error("no loss ever broke the bound, so nothing was mended")
		}
	})
}

func TestOnceChangesStopTheClientRestsWithinTheBoundAndIsRefinedByAZoom(t *testing.T) {
	eachSky(t, 6, func(t *testing.T, s *sky) {
		s.p.Impair(2, 2, 0.2)
		for range 100 {
			s.fly()
			s.step()
		}
		s.p.Impair(2, 0, 0)
		for range 60 {
			s.step()
		}
		s.wantBound("at rest")
		rested, packets := s.p.sees(t, s.all[11]), s.p.Conn.Stats().PacketsSent
		for range 30 {
			s.step()
		}
		equal(t, "a flyer at rest", s.p.sees(t, s.all[11]), rested)
		equal(t, "what is drawn of it", s.p.Find(s.all[11].ID()).Shown(), rested)
		if sent := s.p.Conn.Stats().PacketsSent - packets; sent > 15 {
			t.Errorf("%d packets in 30 ticks at rest", sent)
		}

		s.zoom = 50
		if s.excess() <= 1 {
			t.Fatal("the far flyers were fine already")
		}
		s.p.Conn.SetViews(engine.ViewAt(engine.Vec3{}, engine.Vec3{}).Zoomed(s.zoom))
		for range 40 {
			s.step()
		}
		s.wantBound("through a scope")
	})
}

func TestAFieldThatIsNotDueStopsMovingAndComesBackWithNoPast(t *testing.T) {
	s := newSky(t, "acked", 1, 0, engine.ClientOptions{})
	warm := func(ticks int, by float64) {
		for range ticks {
			s.all[0].Edit().Heat += by
			s.step()
		}
	}
	warm(30, 2)
	s.all[0].Edit().Cloaked = true
	warm(4, 2)
	frozen := s.p.sees(t, s.all[0]).Heat
	warm(30, 100)
	if got := s.p.sees(t, s.all[0]).Heat; got != frozen || got > 60.5 {
		t.Errorf("the heat was 60 when it was hidden, and reads %g and then %g", frozen, got)
	}
	s.all[0].Edit().Cloaked = false
	for range 10 {
		s.step()
		if got := s.p.sees(t, s.all[0]); !got.Cloaked && got.Heat != s.all[0].Get().Heat {
			t.Fatalf("the heat rests at %g, and reads %g", s.all[0].Get().Heat, got.Heat)
		}
	}
}

func TestAnOwnerAClientOnTheFirstWireAndATearOffAreExact(t *testing.T) {
	for name, wire := range map[string]engine.Wire{"owner": 2, "first wire": 1, "tear-off": 2} {
		s := newSky(t, "acked", 2, 3, engine.ClientOptions{Wire: wire})
		far := s.all[1]
		for tick := range 90 {
			if tick == 30 && name == "owner" {
				check(far.SetOwner(s.p.Conn))
			}
			s.fly()
			s.step()
		}
		if name == "tear-off" {
			far.TearOff()
			s.Step(10)
		}
		want := s.past[min(s.p.Client.NewestTick(), s.Server.NextTick()-1)]
		if want == nil {
			want = []flyer{1: far.Get()}
		}
		got := s.p.sees(t, far).Position
		if math.Abs(got.X-want[1].Position.X) > 0.00501 || math.Abs(got.Y-want[1].Position.Y) > 0.00501 {
			t.Errorf("%s: got %v, want %v", name, got, want[1].Position)
		}
	}
}

func TestCorrectionsAreBlendedInWhatIsDrawn(t *testing.T) {
	s := newSky(t, "acked", 1, 0, engine.ClientOptions{})
	var got, drawn []float64
	for tick := range 300 {
		sin, cos := math.Sincos(float64(tick) / 60)
		s.all[0].Edit().Position = engine.Vec3{X: 200 + 10*cos, Y: 10 * sin}
		s.step()
		if tick >= 60 {
			proxy := s.p.Find(s.all[0].ID())
			got, drawn = append(got, proxy.Get().Position.X), append(drawn, proxy.Shown().Position.X)
		}
	}
	jerk := func(x []float64) (worst float64) {
		for i := 2; i < len(x); i++ {
			worst = max(worst, math.Abs(x[i]-2*x[i-1]+x[i-2]))
		}
		return worst
	}
	if jerk(drawn) > jerk(got)/2 {
		t.Errorf("the velocity jumps by %.3f in what is drawn, and by %.3f in the estimates", jerk(drawn), jerk(got))
	}
}

func TestUnderATightBudgetTheLargerErrorGoesFirst(t *testing.T) {
	s := newSky(t, "acked", 60, 0, engine.ClientOptions{})
	s.p.Conn.SetViews()
	s.p.Conn.SetBudget(16_000)
	for range 300 {
		for i, e := range s.all {
			e.Edit().Position.Y = s.dice.Float64() * []float64{0.1, 10}[i%2]
		}
		s.step()
	}
	var updates [2]int
	for i, e := range s.all {
		updates[i%2] += s.p.updates[e.ID()]
	}
	if updates[0] == 0 || updates[1] < 2*updates[0] {
		t.Errorf("those slightly off got %d updates, and those far off %d", updates[0], updates[1])
	}
}
