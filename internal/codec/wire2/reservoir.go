package wire2

import (
	"math/bits"
	"slices"

	"github.com/repwright/repwright/internal/unit"
)

// maxSamples bounds what one Reservoir keeps. More would hardly improve a fit.
const maxSamples = 1 << 16

// Reservoir keeps a fair share of a stream of samples, in order, and the same share on every run.
type Reservoir[T any] struct {
	Total int64 // how many it was given

	kept  []T
	ticks []unit.Tick
	ranks []uint8 // a sample is kept while its rank is at least floor
	floor uint8
	clock *unit.Tick
}

func (r *Reservoir[T]) add(sample T) {
	r.Total++
	// The rank is like a count of coin tosses. Taking every n-th sample could fall in step with the objects.
	const goldenRatio = 0x9e3779b97f4a7c15
	rank := uint8(bits.LeadingZeros64(uint64(r.Total) * goldenRatio))
	if rank < r.floor {
		return
	}
	r.kept, r.ticks, r.ranks = append(r.kept, sample), append(r.ticks, *r.clock), append(r.ranks, rank)
	if len(r.kept) < maxSamples {
		return
	}
	r.floor++
	n := 0
	for i, rank := range r.ranks {
		if rank >= r.floor {
			r.kept[n], r.ticks[n], r.ranks[n] = r.kept[i], r.ticks[i], rank
			n++
		}
	}
	r.kept, r.ticks, r.ranks = r.kept[:n], r.ticks[:n], r.ranks[:n]
}

// Before returns the samples that were kept from the ticks before end.
func (r *Reservoir[T]) Before(end unit.Tick) []T {
	n, _ := slices.BinarySearch(r.ticks, end)
	return r.kept[:n]
}
