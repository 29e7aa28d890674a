package main

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/repwright/repwright/engine/capture"
	"github.com/repwright/repwright/schema"
)

type byteCounter int

func (c *byteCounter) Write(p []byte) (int, error) {
	*c += byteCounter(len(p))
	return len(p), nil
}

// BenchmarkCapture plays `world` on one core, with and without a capture. The median is the tick's own time. The
// mean also has the checkpoints and the compressing, which another core would do.
func BenchmarkCapture(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	world := loads[slices.Index(loadNames(), "world")]
	world.seconds = 20
	s, err := schema.Parse(world.name, world.design())
	if err != nil {
		b.Fatal(err)
	}
	up, err := tape(world, s)
	if err != nil {
		b.Fatal(err)
	}
	for _, mode := range []string{"off", "on"} {
		b.Run(mode, func(b *testing.B) {
			runtime.GOMAXPROCS(1)
			var written byteCounter
			var times []time.Duration
			var total time.Duration
			for b.Loop() {
				g, err := replay(world, s, up, 1)
				if err != nil {
					b.Fatal(err)
				}
				stop := func() error { return nil }
				if mode == "on" {
					stop = capture.Start(g.server, &written, capture.Options{}).Stop
				}
				for ; g.tick < world.seconds*tickRate; g.tick++ {
					g.simulate()
					start := time.Now()
					g.replicate()
					times = append(times, time.Since(start))
					runtime.Gosched() // a real server sleeps here
					total += time.Since(start)
				}
				if err := stop(); err != nil {
					b.Fatal(err)
				}
			}
			slices.Sort(times)
			b.ReportMetric(float64(times[len(times)/2].Microseconds()), "median-µs/tick")
			b.ReportMetric(float64(total.Microseconds())/float64(len(times)), "mean-µs/tick")
			b.ReportMetric(float64(written)/float64(len(times)), "B/tick")
		})
	}
}
