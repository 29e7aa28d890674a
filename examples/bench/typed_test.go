package main

import (
	"testing"

	"github.com/repwright/repwright/schema"
)

// BenchmarkTick is for profiling one load's ticks: its time includes the game's own motion.
func BenchmarkTick(b *testing.B) {
	for _, l := range loads {
		b.Run(l.name, func(b *testing.B) {
			if l.seconds = 20; testing.Short() { // for counting instructions, which is slow
				l.seconds = 2
			}
			s, err := schema.Parse(l.name, l.design())
			if err != nil {
				b.Fatal(err)
			}
			up, err := tape(l, s)
			if err != nil {
				b.Fatal(err)
			}
			best := typedResult{mean: 1 << 62}
			for b.Loop() {
				result, err := measureTyped(l, s, up, 1)
				if err != nil {
					b.Fatal(err)
				}
				if result.mean < best.mean {
					best = result
				}
			}
			b.ReportMetric(float64(best.mean.Microseconds()), "best-µs/tick")
			b.ReportMetric(float64(best.median.Microseconds()), "median-µs")
			b.ReportMetric(float64(best.p99.Microseconds()), "p99-µs")
			b.ReportMetric(best.allocations, "allocs/tick")
			b.ReportMetric(float64(best.heap)/1e6, "MB")
		})
	}
}
