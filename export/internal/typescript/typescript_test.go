package typescript_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/repwright/repwright/export"
	"github.com/repwright/repwright/internal/testgen"
	"github.com/repwright/repwright/schema"
)

func TestExportsPassTheStrictestTypeCheck(t *testing.T) {
	t.Parallel()
	tsc := tool(t, must(filepath.Abs("node_modules/.bin/tsc")))
	schemas := map[string]*schema.Schema{"empty": parse(t, "format: 1"), "everything": load(t, "../../../schema/testdata/everything.yaml")}
	for _, path := range must(filepath.Glob("testdata/*.yaml")) {
		schemas[strings.TrimSuffix(filepath.Base(path), ".yaml")] = load(t, path)
	}
	for seed := range 2 * *effort {
		schemas[fmt.Sprint("seed", seed)] = randomSchema(t, testgen.New(seed), true)
	}
	folder := t.TempDir()
	for name, s := range schemas {
		write(t, filepath.Join(folder, name+".ts"), must(export.TypeScript(s)))
	}
	write(t, filepath.Join(folder, "game.ts"), must(os.ReadFile("testdata/game.ts")))
	config := fmt.Appendf(nil, `{"extends": %q, "include": ["*.ts"]}`, filepath.ToSlash(must(filepath.Abs("tsconfig.json"))))
	project := write(t, filepath.Join(folder, "tsconfig.json"), config)
	if output, err := exec.CommandContext(t.Context(), tsc, "--project", project).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}

func TestTheRuntimeIsSmall(t *testing.T) {
	var zipped bytes.Buffer
	w := must(gzip.NewWriterLevel(&zipped, gzip.BestCompression))
	must(w.Write(compile(t, parse(t, "{format: 1, classes: {A: {fields: {a: bool}}}}"), true)))
	check(w.Close())
	if t.Logf("%d bytes, minified and gzipped", zipped.Len()); zipped.Len() >= 15_000 {
		t.Error("that is over 15 kB")
	}
}

// That nothing breaks out into code shows in the tests that run and type-check this design.
func TestADesignsTextStaysText(t *testing.T) {
	source := string(must(export.TypeScript(load(t, "testdata/awkward.yaml"))))
	for _, unwanted := range []string{"</script", "<!--", " @ts-expect-error", " # sourceMappingURL", "\u2028", "secret", "987654321"} {
		if strings.Contains(source, unwanted) {
			t.Errorf("the export holds %q", unwanted)
		}
	}
}

func TestADesignAndItsSchemaGiveTheSameFile(t *testing.T) {
	design := load(t, "../../../schema/testdata/everything.yaml")
	exported := parse(t, string(export.YAML(design)))
	if !bytes.Equal(must(export.TypeScript(design)), must(export.TypeScript(exported))) {
		t.Error("they differ")
	}
}
