// Package csharptest compiles and runs exported C# clients for tests, on .NET and on Mono.
package csharptest

import (
	"embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/repwright/repwright/export"
	"github.com/repwright/repwright/schema"
)

// Runtime is the command that runs a compiled program.
type Runtime string

// The runtimes.
const (
	DotNet Runtime = "dotnet"
	Mono   Runtime = "mono"
)

// Runtimes lists them.
var Runtimes = []Runtime{DotNet, Mono}

// ForEachRuntime runs a parallel subtest for each.
func ForEachRuntime(t *testing.T, test func(*testing.T, Runtime)) {
	t.Parallel()
	for _, runtime := range Runtimes {
		t.Run(string(runtime), func(t *testing.T) {
			t.Parallel()
			test(t, runtime)
		})
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// path returns where a runtime's command really is, or skips the test.
func (r Runtime) path(t testing.TB) string {
	t.Helper()
	found, err := exec.LookPath(string(r))
	if err != nil {
		t.Skipf("%v; `make test` installs it", err)
	}
	found, err = filepath.EvalSymlinks(found)
	check(t, err)
	return found
}

// SDK returns the folder of the newest .NET SDK.
func SDK(t testing.TB) string {
	listed, err := exec.CommandContext(t.Context(), DotNet.path(t), "--list-sdks").Output()
	check(t, err)
	found := regexp.MustCompile(`(?m)^(\S+) \[(.*)\]`).FindAllStringSubmatch(string(listed), -1)
	if found == nil {
		t.Skip("dotnet has no SDK; `make test` installs one")
	}
	return filepath.Join(found[len(found)-1][2], found[len(found)-1][1])
}

// options returns the compiler's options for a runtime's libraries. Mono's are the three that Unity is sure to have.
func (r Runtime) options(t testing.TB, sdk string) (options []string) {
	if r == Mono {
		for _, name := range []string{"mscorlib", "System", "System.Core"} {
			options = append(options, "-r:"+filepath.Join(r.path(t), "../../lib/mono/4.5", name+".dll"))
		}
		return options
	}
	packs, _ := filepath.Glob(filepath.Join(sdk, "../../packs/Microsoft.NETCore.App.Ref/*")) // the patterns are well formed
	if packs == nil {
		t.Fatalf("the SDK at %s has no reference assemblies", sdk)
	}
	libraries, _ := filepath.Glob(filepath.Join(packs[len(packs)-1], "ref/*/*.dll"))
	for _, library := range libraries {
		options = append(options, "-r:"+library)
	}
	return append(options, "-define:NETCOREAPP3_0_OR_GREATER,NET6_0_OR_GREATER")
}

// Compile runs the compiler on some files, with every warning an error. It needs no project, package or build server.
func (r Runtime) Compile(t testing.TB, output string, filesAndOptions ...string) {
	t.Helper()
	sdk := SDK(t)
	args := []string{
		filepath.Join(sdk, "Roslyn/bincore/csc.dll"), "-nologo", "-noconfig", "-nostdlib", "-langversion:9", "-optimize", "-warn:9999",
		"-warnaserror", "-debug:embedded", "-out:" + output,
	}
	cmd := exec.CommandContext(t.Context(), DotNet.path(t), append(append(args, r.options(t, sdk)...), filesAndOptions...)...)
	cmd.Env = append(os.Environ(), "DOTNET_TieredPGO=0", "DOTNET_gcServer=0", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1")
	said, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%.6000s", err, said)
	}
}

// Program is some exported schemas and some games, compiled for one runtime.
type Program struct {
	runtime    Runtime
	path       string
	namespaces map[*schema.Schema]string
}

//go:embed testdata/*.cs
var driverFiles embed.FS

const runtimeConfig = `{"runtimeOptions": {"rollForward": "LatestMajor", "framework": {"name": "Microsoft.NETCore.App", "version": "6.0.0"},
	"configProperties": {"System.Globalization.Invariant": true}}}`

// Build compiles a program in a folder. schemas are by their namespaces, and the rest is as for Compile.
// It also takes every C# file that is in the folder.
func (r Runtime) Build(t testing.TB, dir string, schemas map[string]*schema.Schema, filesAndOptions ...string) *Program {
	t.Helper()
	p := &Program{r, filepath.Join(dir, "program.exe"), map[*schema.Schema]string{}}
	for namespace, s := range schemas {
		source, err := export.CSharp(s, export.CSharpOptions{Namespace: namespace, OmitRuntime: len(p.namespaces) > 0})
		check(t, err)
		check(t, os.WriteFile(filepath.Join(dir, namespace+".cs"), source, 0o600))
		p.namespaces[s] = namespace
	}
	check(t, os.CopyFS(dir, driverFiles))
	check(t, os.WriteFile(filepath.Join(dir, "program.runtimeconfig.json"), []byte(runtimeConfig), 0o600))
	r.Compile(t, p.path, append(filesAndOptions, "-recurse:"+filepath.Join(dir, "*.cs"))...)
	return p
}

// Process is one of a program's games, running. It answers each line of JSON with another.
type Process struct {
	in  *json.Encoder
	out *json.Decoder
}

// Start makes the game whose class has that full name: see testdata/Program.cs. It ends with the test.
func (p *Program) Start(t testing.TB, game string) *Process {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), p.runtime.path(t), p.path, game)
	cmd.Stderr = os.Stderr
	in, err := cmd.StdinPipe()
	check(t, err)
	out, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has ended it
	decoder := json.NewDecoder(out)
	decoder.UseNumber()
	return &Process{json.NewEncoder(in), decoder}
}

// Ask sends a request, and reads its answer.
func (p *Process) Ask(t testing.TB, request, answer any) {
	t.Helper()
	check(t, p.in.Encode(request))
	if err := p.out.Decode(answer); err != nil {
		t.Fatal(fmt.Errorf("the C# program gave no answer: %w", err))
	}
}
