package game_test

import (
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/examples/arena/internal/game"
	"github.com/repwright/repwright/export"
	"github.com/repwright/repwright/schema"
)

func TestGeneratedFilesMatchTheDesign(t *testing.T) {
	design, problems := schema.Check("arena.yaml", read(t, "../../arena.yaml"))
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	code, err := export.Go(design, export.GoOptions{Package: "game"})
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string][]byte{"../../arena.schema.yaml": export.YAML(design), "schema.go": code} {
		if diff := cmp.Diff(string(want), string(read(t, path))); diff != "" {
			t.Errorf("%s is stale; run go generate:\n%s", path, diff)
		}
	}
	if design.TickRate() != game.TickRate {
		t.Errorf("the design ticks %d times a second, and the rules %d", design.TickRate(), game.TickRate)
	}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func TestStep(t *testing.T) {
	pillars := []game.Pillar{{Position: engine.Vec2{X: 10}, Radius: 2}}
	for name, c := range map[string]struct {
		from engine.Vec2
		in   game.Input
		want engine.Vec2
	}{
		"standing":                {engine.Vec2{X: 1, Y: 2}, game.Input{}, engine.Vec2{X: 1, Y: 2}},
		"straight":                {engine.Vec2{}, game.Input{Up: 1}, engine.Vec2{Y: 0.3}},
		"a diagonal is no faster": {engine.Vec2{}, game.Input{Right: -1, Up: 1}, engine.Vec2{X: -0.21, Y: 0.21}},
		"into a pillar":           {engine.Vec2{X: 7.1}, game.Input{Right: 1}, engine.Vec2{X: 7.2}},
		"inside a pillar":         {engine.Vec2{X: 10}, game.Input{}, engine.Vec2{X: 12.8}},
		"into the edge":           {engine.Vec2{Y: -19.1}, game.Input{Up: -1}, engine.Vec2{Y: -19.2}},
	} {
		if got := game.Step(c.from, c.in, pillars); game.Distance(got, c.want) > 1e-9 {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
