package tracefile

import (
	"math"
	"slices"
)

// run is the rows of one id that have one time.
type run struct {
	id   string
	step int64 // the time, in steps of the clock
}

// spread gives the rows of each run times of their own, evenly over the clock's step. A run that is shorter than
// most keeps their pace: it ends with the step if the id's rows begin there, and otherwise starts with it.
func spread(stamps []stamp) {
	times := distinctTimes(stamps)
	if len(times) < 2 {
		return
	}
	var steps []float64
	for i := 1; i < len(times); i++ {
		steps = append(steps, times[i]-times[i-1])
	}
	step := median(steps)
	runOf := func(s stamp) run { return run{s.id, int64(math.Round((s.seconds - times[0]) / step))} }
	lengths := map[run]float64{}
	for _, s := range stamps {
		lengths[runOf(s)]++
	}
	byRow := make([]float64, len(stamps))
	for i, s := range stamps {
		byRow[i] = lengths[runOf(s)]
	}
	usual, done := median(byRow), map[run]float64{}
	for i, s := range stamps {
		r := runOf(s)
		places, place := max(usual, lengths[r]), done[r]
		if lengths[run{r.id, r.step - 1}] == 0 {
			place += places - lengths[r]
		}
		done[r]++
		stamps[i].seconds += step * place / places
	}
}

// median sorts values.
func median(values []float64) float64 {
	slices.Sort(values)
	return values[(len(values)-1)/2]
}
