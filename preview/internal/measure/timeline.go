package measure

import (
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/unit"
)

// maxBuckets bounds a timeline. When a run outgrows it, neighbouring buckets are joined.
const maxBuckets = 1200

// timeline is one client's traffic over time, in buckets of equal length.
type timeline struct {
	from, width unit.Tick
	buckets     []bucket
}

type bucket struct {
	bits    []unit.Bits // overhead, and then each class; it may end early
	budget  unit.BitRate
	lost    int
	starved bool
}

func (b *bucket) addBits(index int, bits unit.Bits) {
	for len(b.bits) <= index {
		b.bits = append(b.bits, 0)
	}
	b.bits[index] += bits
}

// join takes in the traffic of another bucket, and leaves the budget alone.
func (b *bucket) join(o *bucket) {
	for i, bits := range o.bits {
		b.addBits(i, bits)
	}
	b.lost, b.starved = b.lost+o.lost, b.starved || o.starved
}

// at returns the bucket of a tick.
func (t *timeline) at(tick unit.Tick) *bucket {
	for (tick-t.from)/t.width >= maxBuckets {
		t.widen()
	}
	index := int((tick - t.from) / t.width)
	for len(t.buckets) <= index {
		t.buckets = append(t.buckets, bucket{})
	}
	return &t.buckets[index]
}

func (t *timeline) widen() {
	joined := make([]bucket, (len(t.buckets)+1)/2)
	for i := range t.buckets {
		joined[i/2].join(&t.buckets[i])
		joined[i/2].budget = t.buckets[i].budget
	}
	t.buckets, t.width = joined, 2*t.width
}

// meanBuckets returns the mean of some sheets' timelines up to a tick. They must have begun alike.
func meanBuckets(d *model.Design, sheets []*Sheet, to unit.Tick) []insight.Bucket {
	if len(sheets) == 0 || to <= sheets[0].timeline.from {
		return nil
	}
	for _, s := range sheets {
		s.timeline.at(to - 1) // so that all are equally wide
	}
	from, width := sheets[0].timeline.from, sheets[0].timeline.width
	// A short last bucket would be a spike or a dip that never was, so it joins the one before.
	count := int(max((to-from)/width, 1))
	sums := make([]bucket, count)
	for _, s := range sheets {
		for i := range s.timeline.buckets {
			sums[min(i, count-1)].join(&s.timeline.buckets[i])
			if i < count {
				sums[i].budget += s.timeline.buckets[i].budget
			}
		}
	}
	buckets, clients := make([]insight.Bucket, count), float64(len(sheets))
	for i, sum := range sums {
		start, end := from+unit.Tick(i)*width, from+unit.Tick(i+1)*width
		if i == count-1 {
			end = to
		}
		buckets[i] = insight.Bucket{
			From: insight.Seconds(d, start), To: insight.Seconds(d, end), Kbps: make([]float64, len(d.Classes)+1),
			Budget: float64(sum.budget) / 1000 / clients, Lost: sum.lost, Starved: sum.starved,
		}
		for series, bits := range sum.bits {
			buckets[i].Kbps[series] = float64(bits) / 1000 / insight.Seconds(d, end-start) / clients
		}
	}
	return buckets
}
