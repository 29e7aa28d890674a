package csharp_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/repwright/repwright/export"
	"github.com/repwright/repwright/internal/test/csharptest"
)

// The samples for Unity and Godot are fenced as "cs", and left out.
func TestTheManualsSamplesCompile(t *testing.T) {
	t.Parallel()
	source := "using System; using Arena; using Repwright;\n" +
		"class Samples { Client client = null; Pawn me = null; void Draw(Vec2 at) {}\n"
	samples := regexp.MustCompile("(?s)```csharp\r?\n(.*?)```").FindAllStringSubmatch(string(must(os.ReadFile("../../../docs/csharp.md"))), -1)
	for i, sample := range samples {
		if strings.HasPrefix(sample[1], "sealed class") {
			source += sample[1]
		} else {
			source += fmt.Sprintf("void Sample%d() {\n%s}\n", i, sample[1])
		}
	}
	if len(samples) < 3 {
		t.Errorf("only %d samples were found", len(samples))
	}
	path := filepath.Join(t.TempDir(), "Samples.cs")
	check(os.WriteFile(path, []byte(source+"}\n"), 0o600))
	csharptest.DotNet.Compile(t, path+".dll", "-target:library", path,
		writeExport(t, "../../../examples/arena/arena.yaml", export.CSharpOptions{Namespace: "Arena"}))
}
