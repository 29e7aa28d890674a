package hello_test

import (
	"bufio"
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/repwright/repwright/export"
	"github.com/repwright/repwright/schema"
)

func TestTheExportedSchemaIsTheDesigns(t *testing.T) {
	design, err := schema.Load("hello.yaml")
	if err != nil {
		t.Fatal(err)
	}
	exported, err := os.ReadFile("hello.schema.yaml")
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(exported, export.YAML(design)) {
		t.Error("hello.schema.yaml is stale: run go generate")
	}
}

// program is a running example, and what it prints.
type program struct {
	t     *testing.T
	lines *bufio.Scanner
}

func start(t *testing.T, path string, args ...string) program {
	t.Helper()
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Stderr = t.Output()
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	t.Cleanup(func() {
		stop()
		_ = cmd.Wait() // it was killed
	})
	if err != nil {
		t.Fatal(err)
	}
	return program{t, bufio.NewScanner(out)}
}

// await returns what follows text in the first line that has it.
func (p program) await(text string) string {
	p.t.Helper()
	for p.lines.Scan() {
		if _, rest, ok := strings.Cut(p.lines.Text(), text); ok {
			return rest
		}
	}
	p.t.Fatalf("never printed %s", text)
	return ""
}

func TestTwoClientsHearEachOtherOverUDP(t *testing.T) {
	bin := t.TempDir()
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-o", bin, "./server", "./client").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	addr := start(t, filepath.Join(bin, "server"), "-listen", "127.0.0.1:0").await("listening on ")
	ann := start(t, filepath.Join(bin, "client"), "-server", addr, "-say", "I am Ann")
	ann.await(`says "I am Ann"`)
	bob := start(t, filepath.Join(bin, "client"), "-server", addr, "-say", "I am Bob")
	ann.await(`says "I am Bob"`)
	bob.await(`says "I am Ann"`)
}
