package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime"
	"slices"
	"time"

	"github.com/repwright/repwright/preview"
	"github.com/repwright/repwright/schema"
)

const loadRow = "%-14s %-28s %8s %8s %8s %8s %8s %8s\n"

// printLoads prints a few rows for each load, as they are measured.
func printLoads(ctx context.Context, out io.Writer, loads []load, runs int, colyseus *peer) error {
	cores := runtime.GOMAXPROCS(1)
	defer runtime.GOMAXPROCS(cores)
	fmt.Fprintf(out, "Server time in ms a tick, on one core unless stated; the fastest of %d. Bytes are a client's, a tick.\n\n", runs)
	fmt.Fprintf(out, loadRow, "load", "server", "mean", "median", "p99", "bytes", "allocs", "heap MB")
	for _, l := range loads {
		t := timer{ctx: ctx, out: out, load: l, runs: runs}
		if err := t.print(colyseus, cores); err != nil {
			return fmt.Errorf("%s: %w", l.name, err)
		}
	}
	return nil
}

// timer measures one load.
type timer struct {
	ctx  context.Context
	out  io.Writer
	load load
	runs int
}

func (t timer) print(colyseus *peer, cores int) error {
	source := t.load.design()
	if len(t.load.peers) > 0 { // bytes are compared after tuning
		tuning, err := preview.Tune(t.ctx, t.load.name, source, preview.TuneOptions{})
		if err != nil {
			return err
		}
		source = tuning.Source
	}
	s, err := schema.Parse(t.load.name, source)
	if err != nil {
		return err
	}
	if err := t.printSim(s); err != nil {
		return err
	}
	up, err := tape(t.load, s)
	if err != nil {
		return err
	}
	for _, workers := range slices.Compact([]int{1, cores}) {
		if err := t.printTyped(s, up, workers); err != nil {
			return err
		}
	}
	for _, name := range t.load.peers {
		if colyseus == nil {
			break
		}
		r, err := t.fastestPeer(colyseus, name)
		if err != nil {
			return err
		}
		fmt.Fprintf(t.out, loadRow, t.load.name, "Colyseus, "+name, ms(r.TickMS), "", "", whole(r.Bytes), "", "")
	}
	return nil
}

func (t timer) printSim(s *schema.Schema) error {
	r, err := fastest(t,
		func() (*preview.SimResult, error) { return converge(t.ctx, s) },
		func(r *preview.SimResult) float64 { return r.Server.TickMS.Mean })
	if err != nil {
		return err
	}
	tick := r.Server.TickMS
	fmt.Fprintf(t.out, loadRow, t.load.name, "sim", ms(tick.Mean), ms(tick.P50), ms(tick.P99), whole(bytesPerTick(r)), "", "")
	return nil
}

func (t timer) printTyped(s *schema.Schema, up [][]parcel, workers int) error {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(workers))
	r, err := t.fastestTyped(s, up, workers)
	if err != nil {
		return err
	}
	name := "typed API"
	if workers > 1 {
		name = fmt.Sprintf("typed API, %d cores", workers)
	}
	fmt.Fprintf(t.out, loadRow, t.load.name, name, span(r.mean), span(r.median), span(r.p99), "",
		fmt.Sprintf("%.1f", r.allocations), whole(float64(r.heap)/1e6))
	return nil
}

func (t timer) fastestTyped(s *schema.Schema, up [][]parcel, workers int) (typedResult, error) {
	return fastest(t,
		func() (typedResult, error) { return measureTyped(t.load, s, up, workers) },
		func(r typedResult) time.Duration { return r.mean })
}

func (t timer) fastestPeer(colyseus *peer, name string) (peerResult, error) {
	return fastest(t,
		func() (peerResult, error) { return colyseus.measure(t.ctx, name) },
		func(r peerResult) float64 { return r.TickMS })
}

// fastest repeats a measurement, and returns the result that took least.
func fastest[R any, T cmp.Ordered](t timer, measure func() (R, error), took func(R) T) (best R, err error) {
	for i := range t.runs {
		result, err := measure()
		if err = cmp.Or(t.ctx.Err(), err); err != nil {
			return best, err
		}
		if i == 0 || took(result) < took(best) {
			best = result
		}
	}
	return best, nil
}

func span(d time.Duration) string { return ms(d.Seconds() * 1000) }
func ms(v float64) string         { return fmt.Sprintf("%.3f", v) }
func whole(v float64) string      { return fmt.Sprintf("%.0f", v) }
