package motion_test

import (
	"math"
	"testing"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/loopback/internal/dice"
	"github.com/repwright/repwright/loopback/internal/motion"
)

const dt = 0.1

// track returns the start, at (1, 2, 3), and the position after each step, in an area of that half width.
func track(m model.Move, half float64, steps int) []value.Vec {
	points := []value.Vec{{1, 2, 3}}
	mover := motion.New(&m, motion.Start{
		Position: points[0], Area: model.Segment{X1: -half, Y1: -half, X2: half, Y2: half}, Luck: dice.New(1),
	})
	for i := range steps {
		next, _ := mover.Step(points[i], dt)
		points = append(points, next)
	}
	return points
}

func distance(a, b value.Vec) float64 { return math.Hypot(math.Hypot(a[0]-b[0], a[1]-b[1]), a[2]-b[2]) }

func TestAWandererKeepsItsSpeedAndStaysInTheArea(t *testing.T) {
	points := track(model.Move{Kind: model.Wander, Speed: 5, Turn: 90}, 10, 5000)
	for i, at := range points[1:] {
		if math.Abs(distance(points[i], at)-0.5) > 1e-9 || math.Abs(at[0]) > 10 || math.Abs(at[1]) > 10 {
			t.Fatalf("step %d goes from %v to %v", i, points[i], at)
		}
	}
}

func TestAWandererTurnsUniformlyUpToItsLimit(t *testing.T) {
	points := track(model.Move{Kind: model.Wander, Speed: 5, Turn: 90}, 1e9, 5000)
	var most, sum, heading float64
	for i, at := range points[1:] {
		next := math.Atan2(at[1]-points[i][1], at[0]-points[i][0]) * 180 / math.Pi
		turn := math.Abs(math.Remainder(next-heading, 360))
		most, sum, heading = max(most, turn), sum+turn, next
	}
	if mean := sum / 5000; most > 9 || most < 8.9 || math.Abs(mean-4.5) > 0.2 {
		t.Errorf("it turns by %g degrees at most and %g on average, want 9 and 4.5", most, mean)
	}
}

func TestAnOrbitKeepsItsRadiusAndSpeed(t *testing.T) {
	points := track(model.Move{Kind: model.Orbit, Speed: 2, Radius: 7, Center: &value.Vec{4, 5}}, 100, 300)[1:]
	for i, at := range points[1:] {
		if math.Abs(distance(at, value.Vec{4, 5, 3})-7) > 1e-9 || math.Abs(distance(at, points[i])-0.2) > 1e-4 {
			t.Fatalf("step %d goes from %v to %v", i, points[i], at)
		}
	}
	if free := track(model.Move{Kind: model.Orbit, Speed: 2, Radius: 7}, 100, 1); distance(free[0], free[1]) > 0.2 {
		t.Errorf("with no center it jumps from %v to %v", free[0], free[1])
	}
}

func TestAPatrolVisitsItsPointsInALoop(t *testing.T) {
	route := []value.Vec{{1, 2, 3}, {4, 2, 3}, {4, 6, 3}}
	points := track(model.Move{Kind: model.Patrol, Speed: 10, Points: route}, 100, 15)
	for step, want := range map[int]value.Vec{3: route[1], 5: {4, 4, 3}, 7: route[2], 12: route[0], 15: route[1]} {
		if distance(points[step], want) > 1e-9 {
			t.Errorf("after %d steps it is at %v, want %v", step, points[step], want)
		}
	}
	if still := track(model.Move{Kind: model.Patrol, Speed: 10, Points: route[:1]}, 100, 3); still[3] != route[0] {
		t.Errorf("a patrol of one point went to %v", still[3])
	}
}

func TestAProjectileFollowsItsParabolaAndBouncesAsHigh(t *testing.T) {
	points := track(model.Move{Kind: model.Ballistic, Velocity: &value.Vec{1, 0, 10}, Gravity: 10}, 1e9, 1000)
	if want := (value.Vec{2, 2, 8}); distance(points[10], want) > 1e-9 {
		t.Errorf("after a second it is at %v, want %v", points[10], want)
	}
	low, high := math.Inf(1), 0.0
	for _, at := range points[900:] {
		low, high = min(low, at[2]), max(high, at[2])
	}
	if low != 0 || math.Abs(high-8) > 0.02 {
		t.Errorf("it ends up between the heights %g and %g, want 0 and 8", low, high)
	}
}

func TestEveryKindOfFacingLooksAlongTheMotion(t *testing.T) {
	for _, kind := range []model.Kind{model.Angle, model.Rotator, model.Normal, model.Quat} {
		heading := stage.Heading(kind, motion.Face(kind, value.Vec{-1, -1, 0.5}))
		if math.Abs(math.Remainder(heading-1.25*math.Pi, 2*math.Pi)) > 1e-9 {
			t.Errorf("a %v looks along %g radians", kind, heading)
		}
	}
	q := motion.Face(model.Quat, value.Vec{0, 1, 1}).Vec()
	if rise := 2 * (q[0]*q[2] - q[1]*q[3]); math.Abs(rise-math.Sqrt(0.5)) > 1e-9 {
		t.Errorf("the quat %v lifts +x by %g", q, rise)
	}
}
