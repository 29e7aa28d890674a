package measure

import (
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// However long a run is, it is cut into no more pieces than these.
const (
	maxSegments = 120
	maxBuckets  = 1200
)

// Traffic turns a run's packets into the costs and the timeline of a survey.
type Traffic struct {
	design *model.Design
	ticks  unit.Tick
	ledger *ledger

	played                    unit.Tick
	segmentTicks, bucketTicks unit.Tick
	segments                  []insight.Segment
	buckets                   []insight.Bucket
	bucket                    insight.Bucket // in progress: Kbps holds bits
	bucketStart               unit.Tick
}

// NewTraffic starts on a run of that many ticks. standIns names the fields and calls whose costs are estimates.
func NewTraffic(d *model.Design, ticks unit.Tick, standIns []string) *Traffic {
	second := unit.Tick(d.TickRate)
	return &Traffic{
		design: d, ticks: ticks, ledger: newLedger(standIns),
		segmentTicks: second * divideUp(ticks, second*maxSegments),
		bucketTicks:  max(divideUp(second, 10), divideUp(ticks, maxBuckets)),
		bucket:       insight.Bucket{Kbps: make([]float64, len(d.Classes)+1)},
	}
}

func divideUp(a, b unit.Tick) unit.Tick { return max((a+b-1)/b, 1) }

// Packet takes in a packet of the tick in progress.
func (t *Traffic) Packet(up, lost bool, spans []trace.Span) {
	t.ledger.book(up, spans)
	if up {
		return
	}
	if lost {
		t.bucket.Lost++
	}
	for i := range spans {
		if spans[i].Depth == 0 {
			t.bucket.Kbps[SeriesOf(spans[i].Label)-insight.Overhead] += float64(spans[i].Bits)
		}
	}
}

// EndTick ends a tick on which the clients had that mean budget. It reports whether that also ended a segment,
// which is when a Survey is whole.
func (t *Traffic) EndTick(budget unit.BitRate) bool {
	t.played++
	last, now := t.played >= t.ticks, insight.Seconds(t.design, t.played)
	// A short last bucket would be a spike or a dip that never was, so it joins the one before.
	if ticks := t.played - t.bucketStart; last || ticks >= t.bucketTicks && t.ticks-t.played >= t.bucketTicks {
		b := t.bucket
		b.To, b.Budget = now, float64(budget)/1000
		for i := range b.Kbps {
			b.Kbps[i] /= (b.To - b.From) * 1000
		}
		t.buckets, t.bucketStart = append(t.buckets, b), t.played
		t.bucket = insight.Bucket{From: now, Kbps: make([]float64, len(b.Kbps))}
	}
	if !last && t.played%t.segmentTicks != 0 {
		return false
	}
	from := insight.Seconds(t.design, unit.Tick(len(t.segments))*t.segmentTicks)
	t.segments = append(t.segments, insight.Segment{From: from, To: now, Tallies: t.ledger.close()})
	return true
}

// Survey returns the costs and the timeline so far, as the mean of that many clients.
func (t *Traffic) Survey(covered int) *insight.Survey {
	s := &insight.Survey{
		Design: t.design, Covered: covered, Ticks: t.ticks, Measured: t.played,
		Entries: slices.Clone(t.ledger.entries), Segments: slices.Clip(t.segments), Buckets: slices.Clone(t.buckets),
	}
	if covered > 1 {
		for i := range s.Buckets {
			kbps := slices.Clone(s.Buckets[i].Kbps)
			for j := range kbps {
				kbps[j] /= float64(covered)
			}
			s.Buckets[i].Kbps = kbps
		}
	}
	return s
}

// Skip ends that many ticks of a run that has no budget, and returns how many. It jumps to the end of each bucket
// and segment, so hours of silence take no time.
func (t *Traffic) Skip(ticks unit.Tick) unit.Tick {
	for end := t.played + ticks; t.played < end; t.EndTick(0) {
		stop := min(end, (t.played/t.segmentTicks+1)*t.segmentTicks, (t.played/t.bucketTicks+1)*t.bucketTicks)
		t.played = stop - 1
	}
	return ticks
}
