package insight

import (
	"slices"

	"github.com/repwright/repwright/internal/design/model"
)

// Bucket is a short stretch of the bandwidth timeline.
type Bucket struct {
	From, To float64   // seconds
	Kbps     []float64 // overhead, and then each class
	Budget   float64   // kbit/s; 0 in a recording
	Lost     int       // packets
	Starved  bool      // the budget left some object waiting
}

// Of returns the kbit/s of one series.
func (b Bucket) Of(s Series) float64 { return b.Kbps[s-Overhead] }

// Through returns the kbit/s of a series and those before it: the top of its band in a stacked chart.
func (b Bucket) Through(s Series) (kbps float64) {
	for _, part := range b.Kbps[:s-Overhead+1] {
		kbps += part
	}
	return kbps
}

// Total returns the bucket's kbit/s.
func (b Bucket) Total() float64 { return b.Through(Overhead + Series(len(b.Kbps)-1)) }

// SeriesName returns a class's name, or "overhead".
func SeriesName(d *model.Design, s Series) string {
	if s == Overhead {
		return "overhead"
	}
	return d.Classes[s].Name
}

// Series returns those that have any bits in the timeline, in the order in which they are stacked.
func (s *Survey) Series() (used []Series) {
	for series := Overhead; int(series) < len(s.Design.Classes); series++ {
		if slices.ContainsFunc(s.Buckets, func(b Bucket) bool { return b.Of(series) > 0 }) {
			used = append(used, series)
		}
	}
	return used
}

// Ceiling returns the kbit/s that a chart of the timeline should reach. It leaves out what would flatten all the
// rest: a rare burst, as on joining, and a budget far above the traffic.
func (s *Survey) Ceiling() (kbps float64, budgetShown bool) {
	totals := make([]float64, len(s.Buckets))
	for i, b := range s.Buckets {
		totals[i] = b.Total()
	}
	slices.Sort(totals)
	if len(totals) == 0 || totals[len(totals)-1] == 0 {
		return 1, false
	}
	traffic := totals[len(totals)-1]
	usual := totals[len(totals)*97/100]
	if usual > 0 {
		traffic = min(traffic, 1.5*usual)
	}
	kbps = traffic
	for _, b := range s.Buckets {
		if b.Budget > 0 && b.Budget <= 3*traffic {
			kbps, budgetShown = max(kbps, b.Budget), true
		}
	}
	return kbps, budgetShown
}
