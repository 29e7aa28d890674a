//go:build unix

package preview_test

import (
	"flag"
	"math/rand/v2"
	"runtime/metrics"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/schema"
)

var (
	liveFile    = flag.String("design", "../examples/designs/arena.yaml", "the design that the live benchmarks play")
	liveCapture = flag.String("capture", "", "a capture that BenchmarkLiveLookUp plays under the design")
)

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

// BenchmarkLiveTick times a step forward, with all that the window shows of it gathered.
func BenchmarkLiveTick(b *testing.B) {
	l := startLive(b, insight.Focus{View: insight.WorldView})
	l.loadFile()
	now := l.settled()
	for b.Loop() {
		l.at((l.Snapshot().Tick + 1) % now.Ticks)
	}
	b.ReportMetric(insight.Seconds(now.Design, 1)*float64(b.N)/b.Elapsed().Seconds(), "x-real-time")
}

// BenchmarkLiveLookUp stores a run once, and then times each look-up in it, with an object selected. peak-MB is the
// most memory that Go held from the system, since the start.
func BenchmarkLiveLookUp(b *testing.B) {
	peak, start := watchMemory(b), cpuTime(b)
	l := startLive(b, insight.Focus{})
	l.loadFile()
	if *liveCapture != "" {
		l.OpenCapture(*liveCapture, false)
		l.Play(false)
	}
	for l.settled().Full { // measuring waits for the cursor, so move that along
		l.Seek(l.Snapshot().Survey.Measured - 1)
	}
	now, names, dice := l.settled(), l.Names(), rand.New(rand.NewPCG(1, 2))
	storing := cpuTime(b) - start
	focus := insight.Focus{Object: names.Objects[0].Name, Rows: insight.Rows{Count: 40}}
	jump := func() { l.Seek(now.First + unit.Tick(dice.Int64N(int64(now.Ticks-now.First)))) }
	choose := func() {
		focus.Client = names.Clients[dice.IntN(len(names.Clients))]
		l.Watch(focus)
	}
	for _, c := range []struct {
		name string
		view insight.View
		act  func()
	}{
		{"ChooseClient", insight.WorldView, choose},
		{"StepBack", insight.WorldView, func() { l.Step(-1) }},
		{"Jump", insight.WorldView, jump},
		{"JumpInPackets", insight.PacketsView, jump},
		{"JumpInRelevance", insight.RelevanceView, jump},
		{"ChooseClientInHistory", insight.HistoryView, choose},
	} {
		b.Run(c.name, func(b *testing.B) {
			focus.View = c.view
			l.Watch(focus)
			l.at(now.Ticks - 1)
			var worst time.Duration
			for b.Loop() {
				start := cpuTime(b)
				c.act()
				l.settled()
				worst = max(worst, cpuTime(b)-start)
			}
			b.ReportMetric(worst.Seconds()*1000, "worst-cpu-ms")
			b.ReportMetric(float64(peak.Load())/1e6, "peak-MB")
			b.ReportMetric(storing.Seconds(), "storing-cpu-s")
			b.ReportMetric(float64(now.Ticks-now.First), "ticks-kept")
		})
	}
}

// cpuTime returns the processor time of the whole process, which a busy machine alters less than it does the clock's.
func cpuTime(b *testing.B) time.Duration {
	var used syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &used); err != nil {
		b.Fatal(err)
	}
	return time.Duration(used.Utime.Nano() + used.Stime.Nano())
}

// watchMemory keeps the most bytes that Go has held from the system, until the benchmark ends.
func watchMemory(b *testing.B) *atomic.Uint64 {
	var peak atomic.Uint64
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	go func() {
		for b.Context().Err() == nil {
			metrics.Read(samples)
			peak.Store(max(peak.Load(), samples[0].Value.Uint64()-samples[1].Value.Uint64()))
			time.Sleep(20 * time.Millisecond)
		}
	}()
	return &peak
}
