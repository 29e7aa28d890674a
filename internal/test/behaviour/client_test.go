package behaviour

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/export"
	"github.com/repwright/repwright/schema"
)

// client is a client in any language, with a game that does what it is asked.
type client interface{ answer(request) report }

// request is one of the steps that the game takes, or "open" or "frame". It is one line of JSON to another process.
type request struct {
	step
	Module       string   `json:"module,omitempty"`  // open: the path of the compiled export
	Settings     settings `json:"settings,omitzero"` // open
	Milliseconds float64  `json:"ms,omitempty"`      // frame: the time
	Packets      [][]byte `json:"packets,omitempty"` // frame: what has arrived
}

// report answers every request.
type report struct {
	Sent         [][]byte
	Events       []string
	Shown        []shownThing // the first few
	Bolts        []float64    // the shown x of each
	Ended        string       // the detail of why
	Objects      int
	Replicated   int
	ShownTick    engine.Tick
	ShownMs      float64
	ServerMs     float64
	DelayMs      float64
	Settled      bool
	CallsDropped int64
}

// mostReported bounds report.Shown.
const mostReported = 4

type shownThing struct {
	ID        engine.ObjectID
	X         float64
	Alive     bool
	Target    engine.ObjectID
	Friends   int
	Trail     []float64
	Predicted float64 // x
}

// process is a client that runs as another program.
type process struct {
	t   *testing.T
	in  *json.Encoder
	out *json.Decoder
}

func (p process) answer(r request) (answer report) {
	check(p.t, p.in.Encode(r))
	check(p.t, p.out.Decode(&answer))
	return answer
}

func startNode(t *testing.T) process {
	node, err := exec.LookPath("node")
	if err != nil {
		t.Skipf("%v; `make test` installs it", err)
	}
	cmd := exec.CommandContext(t.Context(), node, "testdata/driver.mjs")
	cmd.Stderr = os.Stderr
	p := process{t, json.NewEncoder(must(cmd.StdinPipe())(t)), json.NewDecoder(must(cmd.StdoutPipe())(t))}
	check(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has ended it
	return p
}

// openTypeScript has the process start a new client.
func (p process) openTypeScript(t *testing.T, s *schema.Schema, o settings) client {
	compiled := esbuild.Transform(string(must(export.TypeScript(s))(t)), esbuild.TransformOptions{Loader: esbuild.LoaderTS})
	module := filepath.Join(t.TempDir(), "schema.mjs")
	check(t, os.WriteFile(module, compiled.Code, 0o600))
	p.t = t
	p.answer(request{step: step{Do: "open"}, Module: module, Settings: o})
	return p
}
