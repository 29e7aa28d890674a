package typescript_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"github.com/repwright/repwright/export"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/schema"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func parse(t testing.TB, design string) *schema.Schema {
	t.Helper()
	s, err := schema.Parse("design.yaml", []byte(design))
	if err != nil {
		t.Fatalf("%v\n%s", err, design)
	}
	return s
}

func load(t testing.TB, path string) *schema.Schema { return parse(t, string(must(os.ReadFile(path)))) }

func write(t testing.TB, path string, content []byte) string {
	t.Helper()
	if err := os.WriteFile(path, content, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// tool returns the path of a program, or skips the test.
func tool(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		t.Skipf("%v; `make test` installs it", err)
	}
	return path
}

// module exports a schema, and returns the path of that as JavaScript.
func module(t testing.TB, s *schema.Schema) string {
	t.Helper()
	result := esbuild.Transform(string(must(export.TypeScript(s))), esbuild.TransformOptions{
		Loader: esbuild.LoaderTS, Format: esbuild.FormatESModule, Target: esbuild.ES2022,
	})
	if len(result.Errors) > 0 {
		t.Fatal(esbuild.FormatMessages(result.Errors, esbuild.FormatMessagesOptions{}))
	}
	return write(t, filepath.Join(t.TempDir(), "schema.mjs"), result.Code)
}

// node is testdata/driver.mjs, running. It has one client at a time.
type node struct {
	in  *json.Encoder
	out *json.Decoder
}

func startNode(t testing.TB) node {
	cmd := exec.CommandContext(t.Context(), tool(t, "node"), "testdata/driver.mjs")
	cmd.Stderr = os.Stderr
	n := node{json.NewEncoder(must(cmd.StdinPipe())), json.NewDecoder(must(cmd.StdoutPipe()))}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has ended it
	return n
}

func (n node) ask(t testing.TB, request, answer any) {
	t.Helper()
	if err := n.in.Encode(request); err != nil {
		t.Fatal(err)
	}
	if err := n.out.Decode(answer); err != nil {
		t.Fatalf("node gave no answer: %v", err)
	}
}

type settings struct {
	recorded, custom, predicts bool
	token                      string
}

func (n node) open(t testing.TB, s *schema.Schema, o settings) {
	t.Helper()
	n.openModule(t, module(t, s), s, o)
}

func (n node) openModule(t testing.TB, compiled string, s *schema.Schema, o settings) {
	t.Helper()
	roots, names := []string{}, []string{}
	for _, c := range model.Of(s).Classes {
		if c.Parent == nil {
			roots = append(roots, c.Name)
		}
		for _, f := range c.Fields {
			names = append(names, f.Name)
		}
		for _, call := range c.Calls {
			names = append(names, call.Name)
		}
	}
	n.ask(t, map[string]any{
		"op": "open", "module": compiled, "roots": roots, "names": names,
		"recorded": o.recorded, "custom": o.custom, "token": o.token, "predicts": o.predicts,
	}, &struct{}{})
}

// frame is one update of a client.
type frame struct {
	Op      string   `json:"op"`
	Now     float64  `json:"now"` // in milliseconds
	Packets [][]byte `json:"packets"`
	Calls   []event  `json:"calls"`
	Shown   bool     `json:"shown"` // asks for the shown fields in place of the received ones
}

// view is what a game can see of a client after a frame.
type view struct {
	Objects []object
	Events  []event
	Synced  bool
	Errors  int64
}

type object struct {
	ID, StateTick   uint64
	ClassName, Role string
	Owned           bool
	Fields          map[string]any
}

type event struct {
	Kind  string `json:"kind"`
	ID    uint64 `json:"id"`
	Name  string `json:"name"`
	Value any    `json:"value"`
}

type outcome struct {
	view
	LastError  string
	Sent       [][]byte
	Ended      *struct{ Reason, Detail string }
	ServerTime float64
}

func (n node) update(t testing.TB, f frame) (o outcome) {
	t.Helper()
	f.Op = "frame"
	n.ask(t, f, &o)
	return o
}
