package main

import (
	"errors"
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

// BenchmarkCapture plays `world` twice on one core, with and without a capture, and counts CPU time. The two take
// turns of a second, so that a busy machine slows both alike. The median is the tick's own time. The mean also has the
// checkpoints and the writer's goroutine, which another core would run.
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
	var written byteCounter
	var off, on tickCosts
	for b.Loop() {
		plain, plainErr := replay(world, s, up, 1)
		captured, capturedErr := replay(world, s, up, 1)
		if err := errors.Join(plainErr, capturedErr); err != nil {
			b.Fatal(err)
		}
		running := capture.Start(captured.server, &written, capture.Options{})
		for range world.seconds {
			off.playSecond(plain)
			on.playSecond(captured)
		}
		if err := running.Stop(); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(off.median(), "off-median-µs")
	b.ReportMetric(on.median()-off.median(), "added-median-µs")
	b.ReportMetric(on.mean()-off.mean(), "added-mean-µs")
	b.ReportMetric(float64(written)/float64(len(on.own)), "B/tick")
}

// tickCosts is the CPU time of a game's ticks. Its figures are in microseconds.
type tickCosts struct {
	own   []time.Duration
	total time.Duration // with what other goroutines did after each
}

func (c *tickCosts) playSecond(g *game) {
	for range tickRate {
		g.simulate()
		start := cpuTime()
		g.replicate()
		c.own = append(c.own, cpuTime()-start)
		runtime.Gosched() // a real server sleeps here
		c.total += cpuTime() - start
		g.tick++
	}
}

func (c *tickCosts) median() float64 {
	slices.Sort(c.own)
	return float64(c.own[len(c.own)/2].Microseconds())
}

func (c *tickCosts) mean() float64 { return float64(c.total.Microseconds()) / float64(len(c.own)) }
