//go:build cgo && linux

package ui_test

import (
	"bufio"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

var benchDesign = flag.String("design", "../examples/designs/arena.yaml", "the design that the window's benchmarks open")

// watched is the real program on the display, with its draw log coming in.
type watched struct {
	*testing.B
	pid   int
	lines *bufio.Scanner
}

func watch(b *testing.B) *watched {
	if os.Getenv("DISPLAY") == "" {
		b.Skip("needs a display of its own and xdotool: run it under xvfb-run")
	}
	home, program := b.TempDir(), exec.CommandContext(b.Context(), os.Args[0], *benchDesign)
	program.Env = append(os.Environ(), asProgram+"=1", "REPWRIGHT_DRAW_LOG=1", "XDG_CONFIG_HOME="+home, "XDG_CACHE_HOME="+home)
	program.Stderr = b.Output()
	log, err := program.StdoutPipe()
	if err == nil {
		err = program.Start()
	}
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = program.Wait() }) // the context has ended it by then
	return &watched{b, program.Process.Pid, bufio.NewScanner(log)}
}

// next waits for a line of that form, and reads its values.
func (w *watched) next(format string, values ...any) {
	silence := time.AfterFunc(2*time.Minute, func() {
		if program, err := os.FindProcess(w.pid); err == nil {
			_ = program.Kill() // which ends the scan
		}
	})
	defer silence.Stop()
	for w.lines.Scan() {
		if _, err := fmt.Sscanf(w.lines.Text(), format, values...); err == nil {
			return
		}
	}
	w.Fatalf("the window ended before it logged %q", format)
}

// figures waits until those of a design later than the given one are drawn, in part or, if whole is set, in full.
func (w *watched) figures(after int, whole bool) (design int, finished bool) {
	for design <= after || whole && !finished {
		w.next("figures: design %d finished %t", &design, &finished)
	}
	return design, finished
}

func (w *watched) xdotool(args ...string) {
	if out, err := exec.CommandContext(w.Context(), "xdotool", args...).CombinedOutput(); err != nil {
		w.Fatalf("xdotool %v: %v: %s", args, err, out)
	}
}

// megabytes returns a line of the kernel's account of the program's memory, which includes the graphics driver's.
func (w *watched) megabytes(name string) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", w.pid))
	_, rest, _ := strings.Cut(string(status), name+":")
	var kilobytes float64
	if _, err := fmt.Sscan(rest, &kilobytes); err != nil {
		w.Fatalf("reading %s: %v", name, err)
	}
	return kilobytes * 1024 / 1e6
}

func median(samples []float64) float64 { return slices.Sorted(slices.Values(samples))[len(samples)/2] }

// BenchmarkWindowEdit undoes and redoes an edit while the scenario plays. It reports the median time from the key
// until the first new figures are drawn, and until those of the whole run are. The design must have a class, and is
// never saved.
func BenchmarkWindowEdit(b *testing.B) {
	w := watch(b)
	design, _ := w.figures(0, true)
	title := strings.ReplaceAll(filepath.Base(*benchDesign), ".", `\.`)
	w.xdotool("search", "--sync", "--onlyvisible", "--name", title, "windowfocus", "--sync")
	w.xdotool("key", "ctrl+r", "sleep", "1", "type", "Renamed") // the class that is selected at the start
	w.xdotool("key", "Return")
	design, _ = w.figures(design, true)
	var first, whole []float64
	for b.Loop() {
		time.Sleep(time.Second) // as between a user's edits; the cursor moves on meanwhile
		start := time.Now()
		w.xdotool("key", "--delay", "0", []string{"ctrl+z", "ctrl+shift+z"}[len(first)%2])
		var finished bool
		design, finished = w.figures(design, false)
		if first = append(first, time.Since(start).Seconds()*1000); !finished {
			w.figures(design-1, true)
		}
		whole = append(whole, time.Since(start).Seconds()*1000)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(first), "first-ms")
	b.ReportMetric(median(whole), "whole-ms")
}

// BenchmarkWindowPlay watches the map for -benchtime, once the run has been measured. The scenario starts over as often
// as it ends. It reports the frames that show a new tick, the pace of the scenario, and the resident memory: the
// highest since the start, and the medians of the second and the last fifth of the time, which are alike if it is level.
func BenchmarkWindowPlay(b *testing.B) {
	w := watch(b)
	w.figures(0, true)
	var last, tick, ticks, rate, played int
	frame := func() {
		w.next("map: tick %d of %d at %d", &tick, &ticks, &rate)
		played, last = played+(tick-last+ticks)%ticks, tick
	}
	frame()
	played = 0
	var resident []float64
	for b.Loop() {
		frame()
		resident = append(resident, w.megabytes("VmRSS"))
	}
	fifth, seconds := max(len(resident)/5, 1), b.Elapsed().Seconds()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(b.N)/seconds, "frames/s")
	b.ReportMetric(float64(played)/float64(rate)/seconds, "x-real-time")
	b.ReportMetric(w.megabytes("VmHWM"), "peak-MB")
	b.ReportMetric(median(resident[min(fifth, b.N-1):min(2*fifth, b.N)]), "early-MB")
	b.ReportMetric(median(resident[b.N-fifth:]), "late-MB")
}
