package preview_test

import (
	"flag"
	"testing"
	"time"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/schema"
)

var liveFile = flag.String("design", "../examples/designs/arena.yaml", "the design that the live benchmarks play")

func (l live) loadFile() {
	s, err := schema.Load(*liveFile)
	if err != nil {
		l.tb.Fatal(err)
	}
	l.Load(s)
}

// BenchmarkLiveEdit times an edit with the cursor halfway, from parsing until the whole run is measured again and the
// map is back at the cursor. first-ms is when the first new figures show.
func BenchmarkLiveEdit(b *testing.B) {
	l := startLive(b, insight.Focus{View: insight.WorldView})
	l.loadFile()
	l.at(l.settled().Ticks / 2)
	var first time.Duration
	for b.Loop() {
		old, start := l.Snapshot().Survey.Design, time.Now()
		l.loadFile()
		for l.Snapshot().Survey.Design == old {
			time.Sleep(time.Millisecond)
		}
		first += time.Since(start)
		l.settled()
	}
	b.ReportMetric(first.Seconds()*1000/float64(b.N), "first-ms")
}

// BenchmarkLiveTick times a tick of the player, with all that the window shows of it gathered.
func BenchmarkLiveTick(b *testing.B) {
	l := startLive(b, insight.Focus{View: insight.WorldView})
	l.loadFile()
	now := l.settled()
	for b.Loop() {
		l.Seek((l.Snapshot().Tick + 1) % now.Ticks)
		for !l.Idle() {
			time.Sleep(50 * time.Microsecond)
		}
	}
	b.ReportMetric(insight.Seconds(now.Design, 1)*float64(b.N)/b.Elapsed().Seconds(), "x-real-time")
}
