package behaviour

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/repwright/repwright/export"
	"github.com/repwright/repwright/internal/test/csharptest"
	"github.com/repwright/repwright/schema"
)

// csharpGame is testdata/Game.cs, running.
type csharpGame struct {
	t       *testing.T
	process *csharptest.Process
}

func (g csharpGame) answer(r request) (answer report) {
	g.process.Ask(g.t, struct {
		request
		Now time.Duration
	}{r, fromMilliseconds(r.Milliseconds)}, &answer)
	return answer
}

// startCSharp compiles the game for the schema of every case, and starts each. They are by their schemas' text.
func startCSharp(t *testing.T, runtime csharptest.Runtime) map[string]*csharptest.Process {
	source, dir := must(os.ReadFile("testdata/Game.cs"))(t), t.TempDir()
	namespaces, schemas := map[string]string{}, map[string]*schema.Schema{}
	for _, c := range loadCases(t) {
		s, _ := c.schemas(t)
		text, namespace := string(export.YAML(s)), fmt.Sprint("Schema", len(schemas))
		if namespaces[text] == "" {
			namespaces[text], schemas[namespace] = namespace, s
			game := bytes.Replace(source, []byte("namespace Schema"), []byte("namespace "+namespace), 1)
			check(t, os.WriteFile(filepath.Join(dir, namespace+"Game.cs"), game, 0o600))
		}
	}
	program, games := runtime.Build(t, dir, schemas), map[string]*csharptest.Process{}
	for text, namespace := range namespaces {
		games[text] = program.Start(t, namespace+".Game")
	}
	return games
}

func TestTheCSharpClient(t *testing.T) {
	t.Parallel()
	for _, runtime := range csharptest.Runtimes {
		t.Run(string(runtime), func(t *testing.T) {
			games := startCSharp(t, runtime)
			runCases(t, func(t *testing.T, s *schema.Schema, o settings) client {
				g := csharpGame{t, games[string(export.YAML(s))]}
				g.answer(request{step: step{Do: "open"}, Settings: o})
				return g
			})
		})
	}
}
