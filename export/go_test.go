package export_test

import (
	"bytes"
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/repwright/repwright/export"
)

func generate(t *testing.T, design string, o export.GoOptions) string {
	t.Helper()
	source, err := export.Go(parse(t, design), o)
	if err != nil {
		t.Fatal(err)
	}
	if formatted, err := format.Source(source); err != nil || !bytes.Equal(formatted, source) {
		t.Errorf("gofmt would change it: %v", err)
	}
	return string(source)
}

func TestGeneratedCodeReplicatesEveryType(t *testing.T) {
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	// The module borrows this one's requirements, so that it builds with nothing to download.
	const module = "github.com/repwright/repwright"
	goMod := strings.Replace(read(t, "../go.mod"), "module "+module, "module generated", 1) +
		"\nrequire " + module + " v0.0.0\nreplace " + module + " => \"" + filepath.ToSlash(root) + "\"\n"
	folder := t.TempDir()
	for name, text := range map[string]string{
		"go.mod":            goMod,
		"go.sum":            read(t, "../go.sum"),
		"main.go":           read(t, "testdata/program.go.txt"),
		"game/schema.go":    generate(t, everything(t), export.GoOptions{Package: "game"}),
		"awkward/schema.go": generate(t, read(t, "testdata/awkward.yaml"), export.GoOptions{Package: "awkward"}),
	} {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	run := exec.CommandContext(t.Context(), "go", "run", ".")
	run.Dir = folder
	got, err := run.CombinedOutput()
	want := "blue 100 true 5 [1 2 3] [4 1 1] [{1 0 0}] map[red:5] 2 Pawn\nFire 5\nHurt 25\nnull ` + boom() + ` true\n"
	if err != nil || string(got) != want {
		t.Errorf("%v\ngot:\n%s\nwant:\n%s", err, got, want)
	}
}

func TestACustomTypeTakesTheGoTypeThatIsGiven(t *testing.T) {
	const design = "{format: 1, classes: {A: {fields: {path: {type: custom, serializer: curve}}}}}"
	source := generate(t, design, export.GoOptions{Package: "game", Custom: map[string]string{"curve": "example.com/geo/v2.Curve"}})
	if !strings.Contains(source, `"example.com/geo/v2"`) || !strings.Contains(source, ".Curve `rep:\"path\"`") {
		t.Error(source)
	}
	for want, o := range map[string]export.GoOptions{
		"must be given": {Package: "game"},
		"not a Go type": {Package: "game", Custom: map[string]string{"curve": "int }; func init() {"}},
		"Go package":    {Package: "my game"},
	} {
		if _, err := export.Go(parse(t, design), o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
