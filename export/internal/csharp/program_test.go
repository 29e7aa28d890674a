package csharp_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/repwright/repwright/internal/test/csharptest"
	"github.com/repwright/repwright/internal/test/randomgame"
	"github.com/repwright/repwright/internal/test/testgen"
	"github.com/repwright/repwright/schema"
)

// Compiling is slow, so each runtime has one program, which holds every schema and every game of these tests.

var effort = flag.Int("effort", 1, "multiplies the number of random schemas")

// written holds the paths of the designs that are not random, by namespace.
var written = map[string]string{
	"Expressions": "../typescript/testdata/expressions.yaml",
	"Large":       "../typescript/testdata/large.yaml",
	"Custom":      "../typescript/testdata/custom.yaml",
	"Shipped":     "../typescript/testdata/shipped.yaml",
	"Patched":     "../typescript/testdata/patched.yaml",
	"Everything":  "../../../schema/testdata/everything.yaml",
	"Awkward":     "testdata/awkward.yaml",
	"Accuracy":    "testdata/accuracy.yaml",
	"Steady":      "testdata/steady.yaml",
	"Room":        "testdata/room.yaml",
	"Unlike":      "testdata/unlike.yaml",
}

// The families of random schemas, and how many each has. Those to call on have no conditions.
var families = map[string]int{"Random": 8, "Fitted": 3, "Old": 6, "ToCall": 3, "OldToCall": 3}

const (
	firstVersion  = "version: 1"
	secondVersion = "version: 2\noldest_version: 1"
)

var (
	folder   string
	building sync.Mutex
	schemas  map[string]*schema.Schema
	programs = map[csharptest.Runtime]*csharptest.Program{}
)

func TestMain(m *testing.M) {
	folder = must(os.MkdirTemp("", "csharp"))
	defer os.RemoveAll(folder)
	m.Run()
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func check(err error) { must(0, err) }

func parse(design string) *schema.Schema { return must(schema.Parse("design.yaml", []byte(design))) }

func randomSchema(t testing.TB, family string, seed int) *schema.Schema {
	g := testgen.New(uint64(seed + 1000*len(family)))
	head := ""
	if family == "Old" || family == "OldToCall" {
		head = firstVersion
	}
	s := parse(randomgame.Design(g, family != "ToCall" && family != "OldToCall", head))
	if family == "Fitted" {
		return randomgame.WithFitted(t, g, s)
	}
	return s
}

// programFor returns the program, which it builds the first time.
func programFor(t testing.TB, runtime csharptest.Runtime) *csharptest.Program {
	building.Lock()
	defer building.Unlock()
	if schemas == nil {
		schemas = map[string]*schema.Schema{}
		for namespace, path := range written {
			schemas[namespace] = must(schema.Load(path))
		}
		for family, count := range families {
			for seed := range count * *effort {
				schemas[fmt.Sprint(family, seed)] = randomSchema(t, family, seed)
			}
		}
	}
	if programs[runtime] == nil {
		dir := filepath.Join(folder, string(runtime))
		check(os.MkdirAll(dir, 0o700))
		programs[runtime] = runtime.Build(t, dir, schemas, "-recurse:testdata/games/*.cs", "-define:GODOT,UNITY_5_3_OR_NEWER")
	}
	return programs[runtime]
}

// forFamily runs a subtest for each random schema of a family.
func forFamily(t *testing.T, family string, test func(*testing.T, *testgen.Gen, *schema.Schema)) {
	for seed := range families[family] * *effort {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) { test(t, testgen.New(uint64(seed)), schemas[fmt.Sprint(family, seed)]) })
	}
}
