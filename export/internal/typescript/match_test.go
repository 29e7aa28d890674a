package typescript_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/test/randomgame"
	"github.com/repwright/repwright/internal/test/testgen"
	"github.com/repwright/repwright/schema"
)

func randomSchema(t testing.TB, g *testgen.Gen, conditions bool) *schema.Schema {
	return randomVersion(t, g, conditions, "")
}

// randomVersion is randomSchema with some more top-level keys.
func randomVersion(t testing.TB, g *testgen.Gen, conditions bool, head string) *schema.Schema {
	return parse(t, randomgame.Design(g, conditions, head))
}

type match struct{ *randomgame.Match }

func newMatch(g *testgen.Gen, s *schema.Schema, o engine.ServerOptions) *match {
	return &match{randomgame.New(g, s, o)}
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func check(err error) { must(0, err) }

// forSeeds runs a subtest for each of the first seeds.
func forSeeds(t *testing.T, count uint64, test func(*testing.T, *testgen.Gen)) {
	for seed := range count * *effort {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) { test(t, testgen.New(seed)) })
	}
}
