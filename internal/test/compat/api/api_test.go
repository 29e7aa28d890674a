package api

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const root = "../../../.."

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// run runs a program in the module's folder, and returns its output.
func run(t *testing.T, program string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Stderr = root, os.Stderr
	output, err := cmd.Output()
	check(t, err)
	return strings.TrimSpace(string(output))
}

func apidiffPath(t *testing.T) string {
	path := os.Getenv("REPWRIGHT_APIDIFF")
	if path == "" {
		t.Skip("`make test-api` runs this test, with apidiff")
	}
	return path
}

// breaks returns what apidiff finds incompatible between two descriptions.
func breaks(t *testing.T, old, current string) string {
	var files []string
	for _, description := range []string{old, current} {
		source := filepath.Join(t.TempDir(), "api.go")
		check(t, os.WriteFile(source, []byte(description), 0o600))
		run(t, apidiffPath(t), "-w", source+".export", source)
		files = append(files, source+".export")
	}
	return run(t, apidiffPath(t), "-incompatible", files[0], files[1])
}

// publicPackages loads every package of the module that a program can import.
func publicPackages(t *testing.T) (public []*types.Package) {
	var paths []string
	for path := range strings.FieldsSeq(run(t, "go", "list", "-f", `{{if and .GoFiles (ne .Name "main")}}{{.ImportPath}}{{end}}`, "./...")) {
		if !strings.Contains(path, "/internal/") {
			paths = append(paths, path)
		}
	}
	compiled := map[string]string{}
	for line := range strings.Lines(run(t, "go", append([]string{"list", "-export", "-f", "{{.ImportPath}} {{.Export}}"}, paths...)...)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		compiled[path] = file
	}
	loader := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) })
	for _, path := range paths {
		p, err := loader.Import(path)
		check(t, err)
		public = append(public, p)
	}
	return public
}

func TestNoReleasedNameBreaks(t *testing.T) {
	apidiffPath(t)
	current := describe(publicPackages(t))
	check(t, os.WriteFile(filepath.Join(t.ArtifactDir(), "api.txt"), []byte(current), 0o600))
	releases, err := filepath.Glob("testdata/release*.txt")
	if err != nil || len(releases) == 0 {
		t.Fatalf("no release is described: %v", err)
	}
	for _, path := range releases {
		released, err := os.ReadFile(path)
		check(t, err)
		report := breaks(t, string(released), current)
		if report != "" {
			t.Errorf("these changes break programs that were written against %s:\n%s", path, report)
		}
	}
}

// onePackage is an importer that has a single package.
type onePackage struct{ *types.Package }

func (p onePackage) Import(string) (*types.Package, error) { return p.Package, nil }

// describeAlias describes a public package that has an alias for the type Pair of an internal one.
func describeAlias(t *testing.T, internalPath, declarations string) string {
	var last onePackage
	for _, file := range [][2]string{
		{internalPath, "package inner; " + declarations},
		{"front", `package front; import inner "` + module + internalPath + `"; type Pair = inner.Pair`},
	} {
		files := token.NewFileSet()
		syntax, err := parser.ParseFile(files, "", file[1], 0)
		check(t, err)
		last.Package, err = (&types.Config{Importer: last}).Check(module+file[0], files, []*ast.File{syntax}, nil)
		check(t, err)
	}
	return describe([]*types.Package{last.Package})
}

func TestAnAliasedTypeMayMoveButNotShrink(t *testing.T) {
	const declarations = "type Pair struct{ A, B int }; func (Pair) Sum() int { return 0 }"
	released := describeAlias(t, "internal/pair", declarations)
	for moved, want := range map[string]string{
		declarations:                                  "",
		"type Pair struct{ A, B int }":                "Sum: removed",
		strings.Replace(declarations, "A, B", "A", 1): "B: removed",
	} {
		report := breaks(t, released, describeAlias(t, "internal/design/pair", moved))
		if !strings.HasSuffix(report, want) || want == "" && report != "" {
			t.Errorf("for %q the report is %q, and should end with %q", moved, report, want)
		}
	}
}
