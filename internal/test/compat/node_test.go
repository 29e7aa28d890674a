package compat_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"github.com/repwright/repwright/internal/design/model"
)

// releasedClients holds the TypeScript client that release 1 exported for each case.
const releasedClients = conformanceDir + "/release1/clients.mjs"

// node is testdata/driver.mjs, running. It has one client at a time.
type node struct {
	in  *json.Encoder
	out *json.Decoder
}

func startNode(t *testing.T) node {
	path, err := exec.LookPath("node")
	if err != nil {
		t.Skipf("%v; `make test` installs it", err)
	}
	cmd := exec.CommandContext(t.Context(), path, "testdata/driver.mjs")
	cmd.Stderr = os.Stderr
	n := node{json.NewEncoder(must(cmd.StdinPipe())(t)), json.NewDecoder(must(cmd.StdoutPipe())(t))}
	check(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has ended it
	return n
}

func (n node) ask(t *testing.T, request, answer any) {
	t.Helper()
	check(t, n.in.Encode(request))
	check(t, n.out.Decode(answer))
}

// open starts the client that a JavaScript module has for a case.
func (n node) open(t *testing.T, module string, c storedCase, recorded bool) {
	roots, names := []string{}, []string{}
	for _, class := range model.Of(c.schema).Classes {
		if class.Parent == nil {
			roots = append(roots, class.Name)
		}
		for _, f := range class.Fields {
			names = append(names, f.Name)
		}
		for _, call := range class.Calls {
			names = append(names, call.Name)
		}
	}
	n.ask(t, map[string]any{
		"op": "open", "module": module, "name": c.name, "roots": roots, "names": names,
		"recorded": recorded, "custom": c.serializers() != nil,
	}, &struct{}{})
}

type frameRequest struct {
	Op           string   `json:"op"`
	Milliseconds float64  `json:"ms"`
	Packets      [][]byte `json:"packets"`
	ListObjects  bool     `json:"listObjects"`
	Echo         string   `json:"echo"`
}

type frameAnswer struct {
	frame
	Sent  [][]byte
	Error string
	Ended string
}

func (n node) update(t *testing.T, request frameRequest) (answer frameAnswer) {
	t.Helper()
	request.Op = "frame"
	n.ask(t, request, &answer)
	if answer.Error != "" {
		t.Fatalf("at %v ms: %s", request.Milliseconds, answer.Error)
	}
	return answer
}

func (n node) expectFrames(t *testing.T, module string, c storedCase) {
	n.open(t, module, c, true)
	for i, want := range c.frames {
		got := n.update(t, frameRequest{Milliseconds: want.Milliseconds, Packets: want.Packets, ListObjects: want.Objects != nil})
		expectFrame(t, i, want, got.frame)
	}
}

// javaScriptOf compiles TypeScript, and returns the path of the module.
func javaScriptOf(t *testing.T, source []byte) string {
	result := esbuild.Transform(string(source), esbuild.TransformOptions{Loader: esbuild.LoaderTS, Target: esbuild.ES2022})
	if len(result.Errors) > 0 {
		t.Fatal(esbuild.FormatMessages(result.Errors, esbuild.FormatMessagesOptions{}))
	}
	path := filepath.Join(t.TempDir(), "client.mjs")
	check(t, os.WriteFile(path, result.Code, 0o600))
	return path
}

func TestTheReleasedTypeScriptClientDecodesEveryCase(t *testing.T) {
	t.Parallel()
	n := startNode(t)
	forEachCase(t, func(t *testing.T, c storedCase) { n.expectFrames(t, releasedClients, c) })
}
