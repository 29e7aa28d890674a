package typescript_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"github.com/repwright/repwright/export"
	"github.com/repwright/repwright/internal/test/testgen"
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
	result := esbuild.Build(esbuild.BuildOptions{
		Stdin:  &esbuild.StdinOptions{Contents: wholeRuntime(), ResolveDir: "runtime", Loader: esbuild.LoaderTS},
		Bundle: true, Format: esbuild.FormatESModule, Target: esbuild.ES2022,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
	})
	if len(result.Errors) > 0 {
		t.Fatal(result.Errors)
	}
	for name, script := range map[string][]byte{
		"the whole runtime":  result.OutputFiles[0].Contents,
		"the arena's export": compile(t, load(t, "../../../examples/arena/arena.yaml"), true),
	} {
		var zipped bytes.Buffer
		w := must(gzip.NewWriterLevel(&zipped, gzip.BestCompression))
		must(w.Write(script))
		check(w.Close())
		if t.Logf("%s is %d bytes, minified and gzipped", name, zipped.Len()); zipped.Len() >= 20_000 {
			t.Errorf("%s is over 20 kB", name)
		}
	}
}

// wholeRuntime returns a module that uses every value of index.ts.
func wholeRuntime() string {
	var names []string
	for _, match := range regexp.MustCompile(`export \{([^}]*)\}`).FindAllStringSubmatch(string(must(os.ReadFile("runtime/index.ts"))), -1) {
		names = append(names, strings.Trim(match[1], ", \r\n"))
	}
	return fmt.Sprintf(`import {%s} from "./index.ts"; export default [%[1]s];`, strings.Join(names, ","))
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
