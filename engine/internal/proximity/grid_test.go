package proximity_test

import (
	"math/rand/v2"
	"testing"

	"github.com/repwright/repwright/engine/internal/proximity"
)

const reach = 100

// watcher believes, of each body, what was so when the grid last reported it.
type watcher struct {
	at       proximity.Point
	eye      *proximity.Eye
	reported map[proximity.Body]bool
	believes map[proximity.Body]bool
}

// stroll mostly takes a step of about a skin, and now and then one of a cell or more, if the pace is 1.
func stroll(random *rand.Rand, from proximity.Point, pace float64) proximity.Point {
	stride := pace * [...]float64{0, 1, 4, 4, 4, 12, 12, 150}[random.IntN(8)]
	axis := func(v, bound float64) float64 { return min(max(v+stride*(2*random.Float64()-1), -bound), bound) }
	return proximity.Point{X: axis(from.X, 250), Y: axis(from.Y, 250), Z: axis(from.Z, 30)}
}

func TestEveryCrossingIsReported(t *testing.T) {
	random, grid := rand.New(rand.NewPCG(1, 2)), proximity.New(reach)
	bodies, watchers := map[proximity.Body]proximity.Point{}, make([]watcher, 6)
	crossings := 0
	for tick := range 4000 {
		pace := [...]float64{1, 0.1, 1, 0.01}[tick/100%4] // the slow ticks let entries sleep
		for id := range proximity.Body(60) {
			if _, placed := bodies[id]; placed && random.IntN(200) == 0 {
				grid.Remove(id)
				delete(bodies, id)
				for _, w := range watchers {
					delete(w.believes, id)
				}
			} else if !placed {
				bodies[id] = stroll(random, bodies[id], 1)
				grid.Add(id, bodies[id])
			} else if random.IntN(2) == 0 {
				bodies[id] = stroll(random, bodies[id], pace)
				grid.MoveBody(id, bodies[id])
			}
		}
		for i := range watchers {
			w := &watchers[i]
			if w.at = stroll(random, w.at, pace); w.eye != nil && random.IntN(100) > 0 {
				grid.Move(w.eye, w.at)
				continue
			}
			if w.eye == nil {
				w.reported, w.believes = map[proximity.Body]bool{}, map[proximity.Body]bool{}
			} else {
				grid.Close(w.eye)
			}
			w.eye = grid.Open(w.at, func(id proximity.Body) { w.reported[id] = true })
		}
		grid.Sweep()
		for i, w := range watchers {
			for id, at := range bodies {
				if inRange := proximity.Squared(w.at, at) <= reach*reach; inRange != w.believes[id] {
					if !w.reported[id] {
						t.Fatalf("tick %d: eye %d was not told that body %d is in range: %v", tick, i, id, inRange)
					}
					w.believes[id] = inRange
					crossings++
				}
			}
			clear(w.reported)
		}
	}
	if crossings < 1000 {
		t.Errorf("only %d crossings were tried", crossings)
	}
}
