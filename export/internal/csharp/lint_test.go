package csharp_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/repwright/repwright/export"
	"github.com/repwright/repwright/internal/test/csharptest"
	"github.com/repwright/repwright/schema"
)

func writeExport(t *testing.T, design string, o export.CSharpOptions) string {
	path := filepath.Join(t.TempDir(), "Export.cs")
	check(os.WriteFile(path, must(export.CSharp(must(schema.Load(design)), o)), 0o600))
	return path
}

// It takes the runtime's own files, since analyzers pass over generated ones. It checks every doc comment too.
func TestTheRecommendedAnalyzersFindNothing(t *testing.T) {
	t.Parallel()
	analyzers, dir := filepath.Join(csharptest.SDK(t), "Sdks/Microsoft.NET.Sdk/analyzers"), t.TempDir()
	levels := must(filepath.Glob(filepath.Join(analyzers, "build/config/analysislevel_??_recommended.globalconfig")))
	if levels == nil {
		t.Skip("it needs the analyzers of .NET 10 or later")
	}
	csharptest.DotNet.Compile(t, filepath.Join(dir, "lint.dll"), "-target:library",
		"-nowarn:CA1016", // the game gives its assembly a version
		"-doc:"+filepath.Join(dir, "lint.xml"),
		"-analyzer:"+filepath.Join(analyzers, "Microsoft.CodeAnalysis.NetAnalyzers.dll"),
		"-analyzer:"+filepath.Join(analyzers, "Microsoft.CodeAnalysis.CSharp.NetAnalyzers.dll"),
		"-analyzerconfig:"+levels[0],
		"-recurse:runtime/*.cs", writeExport(t, "testdata/awkward.yaml", export.CSharpOptions{OmitRuntime: true}))
}

func TestTheCodeIsFormatted(t *testing.T) {
	t.Parallel()
	csharptest.SDK(t)
	cmd := exec.CommandContext(t.Context(), "dotnet", "format", "whitespace", ".", "--folder", "--verify-no-changes")
	cmd.Env = append(os.Environ(), "DOTNET_CLI_TELEMETRY_OPTOUT=1", "DOTNET_NOLOGO=1", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1")
	if said, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v; to mend it, run this without --verify-no-changes:\n%.4000s", cmd, said)
	}
}

func TestANamespaceIsChecked(t *testing.T) {
	s := parse("format: 1\nname: hero\nclasses: {Hero: {}}")
	for _, bad := range []string{"a b", "Game.", "class", "My.System", "X{"} {
		if _, err := export.CSharp(s, export.CSharpOptions{Namespace: bad}); err == nil {
			t.Errorf("%q was taken", bad)
		}
	}
	for given, want := range map[string]string{"": "HeroSchema", "My.Game": "My.Game"} {
		if !strings.Contains(string(must(export.CSharp(s, export.CSharpOptions{Namespace: given}))), "\nnamespace "+want+"\n") {
			t.Errorf("%q did not give %q", given, want)
		}
	}
}
