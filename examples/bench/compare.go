package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/repwright/repwright/schema"
)

// This file sets the engine beside its first release. Both play a load through the typed API, untuned, for 20 seconds.

// firstRelease is that release's commit.
const firstRelease = "2631787"

const comparisonRow = "%-14s %8s %8s %8s %9s %9s %8s %8s %8s %8s\n"

func printComparison(ctx context.Context, out io.Writer, loads []load, runs int, colyseus *peer) error {
	dir, err := os.MkdirTemp("", "repwright-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	release, err := buildRelease(ctx, dir)
	if err != nil {
		fmt.Fprintf(out, "\nThe first release is left out: %v\n", err)
		return ctx.Err()
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	fmt.Fprintf(out, "\nBeside the first release: the mean ms a tick on one core, and how many times faster; the fastest of %d.\n\n", runs)
	fmt.Fprintf(out, comparisonRow, "load", "release", "now", "faster", "p99/med", "(release)", "heap MB", "(release)", "Colyseus", "faster")
	for _, l := range loads {
		l.seconds = 20 // as in the release's benchmark
		t := timer{ctx: ctx, out: out, load: l, runs: runs}
		if err := t.compare(release, colyseus); err != nil {
			return fmt.Errorf("%s beside the first release: %w", l.name, err)
		}
	}
	return nil
}

func (t timer) compare(release string, colyseus *peer) error {
	s, err := schema.Parse(t.load.name, t.load.design())
	if err != nil {
		return err
	}
	up, err := tape(t.load, s)
	if err != nil {
		return err
	}
	old, err := t.measureRelease(release)
	if err != nil {
		return err
	}
	now, err := t.fastestTyped(s, up, 1)
	if err != nil {
		return err
	}
	var peerTime, peerRatio string
	if colyseus != nil && len(t.load.peers) > 0 {
		r, err := t.fastestPeer(colyseus, t.load.peers[0])
		if err != nil {
			return err
		}
		peerTime, peerRatio = ms(r.TickMS), ratio(time.Duration(r.TickMS*float64(time.Millisecond)), now.mean)
	}
	heap := func(r typedResult) string { return fmt.Sprintf("%.1f", float64(r.heap)/1e6) }
	fmt.Fprintf(t.out, comparisonRow, t.load.name, span(old.mean), span(now.mean), ratio(old.mean, now.mean),
		ratio(now.p99, now.median), ratio(old.p99, old.median), heap(now), heap(old), peerTime, peerRatio)
	return nil
}

func ratio(a, b time.Duration) string { return fmt.Sprintf("%.2f", a.Seconds()/b.Seconds()) }

// buildRelease builds the first release's BenchmarkTick in an empty folder, and returns the program's path.
func buildRelease(ctx context.Context, dir string) (string, error) {
	root, err := exec.CommandContext(ctx, "git", "rev-parse", "--show-toplevel").Output()
	if err != nil {
		return "", fmt.Errorf("it needs a git checkout: %w", err)
	}
	program := filepath.Join(dir, "bench.exe")
	for _, command := range [][]string{
		{"git", "clone", "--quiet", "--shared", "--no-checkout", strings.TrimSpace(string(root)), "."},
		{"git", "checkout", "--quiet", firstRelease},
		{"go", "test", "-c", "-o", program, "./examples/bench"},
	} {
		step := exec.CommandContext(ctx, command[0], command[1:]...)
		step.Dir = dir
		if output, err := step.CombinedOutput(); err != nil {
			return "", fmt.Errorf("%s: %w\n%s", step, err, output)
		}
	}
	return program, nil
}

func (t timer) measureRelease(program string) (typedResult, error) {
	bench := exec.CommandContext(t.ctx, program, "-test.run", "^$", "-test.cpu", "1",
		"-test.bench", "Tick/^"+regexp.QuoteMeta(t.load.name)+"$", "-test.benchtime", fmt.Sprint(t.runs, "x"))
	output, err := bench.CombinedOutput()
	if err != nil {
		return typedResult{}, fmt.Errorf("%w\n%s", err, output)
	}
	return parseBenchmark(string(output))
}

// parseBenchmark reads the metrics that BenchmarkTick reports, each a number and then its unit.
func parseBenchmark(output string) (typedResult, error) {
	metrics, words := map[string]float64{}, strings.Fields(output)
	for i := 1; i < len(words); i++ {
		metrics[words[i]], _ = strconv.ParseFloat(words[i-1], 64)
	}
	microseconds := func(unit string) time.Duration { return time.Duration(metrics[unit] * float64(time.Microsecond)) }
	r := typedResult{mean: microseconds("best-µs/tick"), median: microseconds("median-µs"), p99: microseconds("p99-µs"), heap: uint64(metrics["MB"] * 1e6)}
	if r.mean == 0 {
		return r, errNoSuchLoad
	}
	return r, nil
}

var errNoSuchLoad = errors.New("that release has no such load")
