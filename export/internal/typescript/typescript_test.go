package typescript_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"github.com/repwright/repwright/export"
	"github.com/repwright/repwright/internal/test/testgen"
	"github.com/repwright/repwright/schema"
)

func TestExportsPassTheStrictestTypeCheck(t *testing.T) {
	t.Parallel()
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
	typeCheck(t, folder)
}

var (
	releasedName = regexp.MustCompile(`(?m)^export (?:type|interface|const|function) (\w+)`)
	releasedList = regexp.MustCompile(`(?m)^export type \{([^}]*)\}`)
)

func TestEveryReleasedNameAndMemberIsStillExported(t *testing.T) {
	t.Parallel()
	const release = "../../../docs/conformance/release1/every-type"
	folder, released := t.TempDir(), must(os.ReadFile(release+".ts"))
	write(t, filepath.Join(folder, "released.ts"), released)
	write(t, filepath.Join(folder, "today.ts"), must(export.TypeScript(load(t, release+".yaml"))))
	var names []string
	for _, match := range slices.Concat(releasedName.FindAllSubmatch(released, -1), releasedList.FindAllSubmatch(released, -1)) {
		names = append(names, strings.Fields(strings.ReplaceAll(string(match[1]), ",", " "))...)
	}
	game := "import type * as released from './released.ts';\nimport type * as today from './today.ts';\n" +
		"export type { " + strings.Join(names, ", ") + " } from './today.ts';\n"
	for _, name := range []string{
		"Client", "ClientEvents", "ClientSettings", "CustomSteps<never>", "Disconnect", "LinkStats", "PacketLink", "Replica",
		"ReplicaHooks<never>", "BitReader", "BitWriter",
	} {
		game += fmt.Sprintf("(member: keyof released.%s): keyof today.%[1]s => member;\n", name)
	}
	write(t, filepath.Join(folder, "game.ts"), []byte(game+"(link: released.PacketLink): today.PacketLink => link;\n"))
	typeCheck(t, folder)
}

// typeCheck runs tsc on a folder's files, with the runtime's own settings.
func typeCheck(t *testing.T, folder string) {
	tsc := tool(t, must(filepath.Abs("node_modules/.bin/tsc")))
	config := fmt.Appendf(nil, `{"extends": %q, "include": ["*.ts"]}`, filepath.ToSlash(must(filepath.Abs("tsconfig.json"))))
	project := write(t, filepath.Join(folder, "tsconfig.json"), config)
	if output, err := exec.CommandContext(t.Context(), tsc, "--project", project).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}

// bundledSize returns the bytes, minified and gzipped, of a game that imports some names from a schema's export.
func bundledSize(t *testing.T, s *schema.Schema, names string) int {
	folder := t.TempDir()
	write(t, filepath.Join(folder, "schema.ts"), must(export.TypeScript(s)))
	result := esbuild.Build(esbuild.BuildOptions{
		Stdin:  &esbuild.StdinOptions{Contents: "export " + names + ` from "./schema.ts"`, ResolveDir: folder},
		Bundle: true, Format: esbuild.FormatESModule, Target: esbuild.ES2022,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
	})
	if len(result.Errors) > 0 {
		t.Fatal(result.Errors)
	}
	var zipped bytes.Buffer
	w := must(gzip.NewWriterLevel(&zipped, gzip.BestCompression))
	must(w.Write(result.OutputFiles[0].Contents))
	check(w.Close())
	return zipped.Len()
}

// These are the rows of the table in docs/typescript.md.
func TestAnExportIsSmall(t *testing.T) {
	t.Parallel()
	hello := string(must(os.ReadFile("../../../examples/hello/hello.yaml")))
	arena := string(must(os.ReadFile("../../../examples/arena/arena.yaml")))
	inputs := string(must(os.ReadFile("testdata/inputs.yaml")))
	for _, c := range []struct {
		what, design, names string
		most                int
	}{
		{"a plain design", hello, "{ connect }", 17_600},
		{"a design with a version", hello + "\nversion: 1", "{ connect }", 23_800},
		{"the arena, with a version", arena + "\nversion: 1", "{ connect }", 28_900},
		{"every feature", inputs + "version: 1", "*", 30_500},
	} {
		size := bundledSize(t, parse(t, c.design), c.names)
		t.Logf("%s: %d bytes", c.what, size)
		if size >= c.most {
			t.Errorf("%s is over %d bytes", c.what, c.most)
		}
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
