package snippets

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/repwright/repwright/export"
	"github.com/repwright/repwright/schema"
)

const (
	module = "github.com/repwright/repwright/"
	root   = "../../../"
)

// imports is what every snippet may use.
var imports = []string{
	"context", "crypto/sha256", "crypto/tls", "crypto/x509", "encoding/pem", "errors", "fmt", "io/fs", "log/slog",
	"net/http", "net/netip", "os", "time",
	module + "schema", module + "loopback", module + "preview", module + "engine", module + "engine/capture",
	module + "engine/memlink", module + "engine/netcode", module + "engine/prometheus", module + "engine/quic",
	module + "engine/record", module + "engine/rooms", module + "engine/rooms/redis", module + "engine/udp",
	module + "engine/webtransport", module + "engine/ws", "github.com/prometheus/client_golang/prometheus/promhttp",
}

// renamed holds the imports that snippets know by another name.
var renamed = map[string]string{"prom": "github.com/prometheus/client_golang/prometheus", "goredis": "github.com/redis/go-redis/v9"}

// quoted gives the example that a page quotes.
var quoted = map[string]string{"prediction.md": root + "examples/prediction"}

var (
	codeBlock = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$")
	// declaration matches what cannot stand inside a function.
	declaration = regexp.MustCompile(`(?ms)^(func|type|var) [^\n]*\{\n.*?^\}\)?$`)
	ignored     = regexp.MustCompile(`(?ms)^import \(.*?^\)$|^\.\.\.$| \.\.\. `)
	definition  = regexp.MustCompile(`(?m)^[\w, ]+ := `)
)

func TestAPageThatQuotesAnExampleMatchesIt(t *testing.T) {
	for page, folder := range quoted {
		var example string
		for _, path := range must(filepath.Glob(folder + "/*")) {
			example += unindented(read(path))
		}
		for _, block := range codeBlock.FindAllStringSubmatch(read(root+"docs/"+page), -1) {
			isScenario := strings.HasPrefix(block[2], "- ")
			if !isScenario && !strings.Contains(example, unindented(block[2])) {
				t.Errorf("%s has code that %s lacks:\n%s", page, folder, block[2])
			}
		}
	}
}

func unindented(text string) string { return strings.ReplaceAll(text, "\t", "") }

func TestEverySnippetOfTheManualCompiles(t *testing.T) {
	c, count := newChecker(t), 0
	for _, page := range append(must(filepath.Glob(root+"docs/*.md")), root+"README.md") {
		for _, block := range codeBlock.FindAllStringSubmatch(read(page), -1) {
			code := block[2]
			// The tutorial's test runs its programs. The one that opens the editor would need cgo.
			if block[1] != "go" || quoted[filepath.Base(page)] != "" || strings.Contains(code, "package main") || strings.Contains(code, "ui.Run") {
				continue
			}
			count++
			for part := range strings.SplitSeq(code, "// Client\n") {
				onServer, onClient := c.check(part, "Class"), c.check(part, "Mirror")
				if len(onServer) > 0 && len(onClient) > 0 {
					t.Errorf("%s:\n%s\n%s", page, part, strings.Join(onServer, "\n"))
				}
			}
		}
	}
	if count < 30 || len(c.check("server.Tick()", "Class")) == 0 {
		t.Errorf("only %d snippets were found, or a wrong one passes", count)
	}
}

// checker is an importer of compiled packages, and of a game's generated code.
type checker struct {
	compiled types.Importer
	files    *token.FileSet
	game     *types.Package
	header   string
}

func newChecker(t *testing.T) *checker {
	c := &checker{files: token.NewFileSet(), header: "package snippet\nimport \"game\"\n"}
	paths := slices.Clone(imports)
	for _, path := range imports {
		c.header += fmt.Sprintf("import %q\n", path)
	}
	for name, path := range renamed {
		c.header, paths = c.header+fmt.Sprintf("import %s %q\n", name, path), append(paths, path)
	}
	list := exec.CommandContext(t.Context(), "go", append([]string{"list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}"}, paths...)...)
	list.Stderr = os.Stderr
	exports := map[string]string{}
	for line := range strings.Lines(string(must(list.Output()))) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[path] = file
	}
	c.compiled = importer.ForCompiler(c.files, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })

	generated := must(export.Go(must(schema.Load("testdata/game.yaml")), export.GoOptions{Package: "game"}))
	file := must(parser.ParseFile(c.files, "game.go", string(generated)+"\nvar Serializers []engine.Serializer\n", 0))
	c.game = must((&types.Config{Importer: c.compiled}).Check("game", c.files, []*ast.File{file}, nil))
	return c
}

func (c *checker) Import(path string) (*types.Package, error) {
	if path == "game" {
		return c.game, nil
	}
	return c.compiled.Import(path)
}

// check returns a snippet's errors, where `pawns` is a server's Class or a client's Mirror. Snippets leave out error
// checks, so what is unused is no error.
func (c *checker) check(code, side string) (errs []string) {
	code = ignored.ReplaceAllString(code, "")
	statements := declaration.ReplaceAllString(code, "")
	// Each definition opens a block, so that a name can be defined twice.
	closing := strings.Repeat("}", len(definition.FindAllString(statements, -1)))
	source := c.header + strings.Join(declaration.FindAllString(code, -1), "\n") +
		"\nfunc _() {\n" + definition.ReplaceAllString(statements, "{\n$0") + closing + "}\n" +
		"var pawns *engine." + side + "[Pawn]\n" + read("testdata/given.go.txt")
	file, err := parser.ParseFile(c.files, "snippet.go", source, 0)
	if err != nil {
		return []string{err.Error()}
	}
	harmless := regexp.MustCompile(`not used$|^declared and not used|redeclared in this block`)
	config := types.Config{Importer: c, Error: func(err error) {
		_, message, _ := strings.Cut(err.Error(), ": ") // after its place
		if !harmless.MatchString(strings.SplitN(message, "\n", 2)[0]) && !strings.HasPrefix(message, "\t") {
			errs = append(errs, message)
		}
	}}
	_, _ = config.Check("snippet", c.files, []*ast.File{file}, nil) // Error has had each one
	return errs
}

func read(path string) string { return string(must(os.ReadFile(path))) }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
