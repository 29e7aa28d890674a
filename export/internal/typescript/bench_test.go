package typescript_test

import (
	"bytes"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/repwright/repwright/engine/record"
)

var design = flag.String("design", "testdata/room.yaml", "the design whose first scenario BenchmarkDecode plays")

// BenchmarkDecode measures the processor time, in Node, of a client's whole update on what one client of a scenario
// received. The first second, with its spawns, is left out. Each round is a new client, and the figure is the median round's.
func BenchmarkDecode(b *testing.B) {
	path := filepath.Join(b.TempDir(), "run.rec")
	sim := exec.CommandContext(b.Context(), "go", "run", "../../..", "sim", *design, "--record", path)
	sim.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := sim.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	r := must(record.Read(bytes.NewReader(must(os.ReadFile(path)))))
	frames := framesOf(r)
	skip := slices.IndexFunc(frames, func(f frame) bool { return f.Now >= 1000 })
	if skip < 0 || skip == len(frames)-1 {
		b.Fatal("the scenario must last over a second")
	}
	ticks := (frames[len(frames)-1].Now - frames[skip].Now) / 1000 * float64(r.Schema().TickRate())

	n, compiled := startNode(b), module(b, r.Schema())
	var rounds []float64
	for b.Loop() {
		var took []float64
		n.ask(b, map[string]any{"op": "time", "module": compiled, "frames": frames, "skip": skip, "rounds": 10}, &took)
		rounds = append(rounds, took...)
	}
	slices.Sort(rounds)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(rounds[len(rounds)/2]/ticks, "ms/tick")
}
