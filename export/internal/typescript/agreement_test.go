package typescript_test

import (
	"flag"
	"reflect"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/record"
	"github.com/repwright/repwright/internal/codec/wire2"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/test/randomgame"
	"github.com/repwright/repwright/internal/test/testgen"
	"github.com/repwright/repwright/schema"
)

var effort = flag.Uint64("effort", 1, "multiplies the number of seeds")

// recordMatch returns what a Go client received of a random game, over a bad link.
func recordMatch(t *testing.T, g *testgen.Gen, s *schema.Schema, serializers []engine.Serializer) *record.Recording {
	return newMatch(g, s, engine.ServerOptions{Serializers: serializers}).Record(t, s, serializers)
}

// framesOf groups a recording's packets as its client read them.
func framesOf(r *record.Recording) (frames []frame) {
	for at, packet := range r.All() {
		if len(frames) == 0 || frames[len(frames)-1].Now != milliseconds(at) {
			frames = append(frames, frame{Now: milliseconds(at)})
		}
		last := &frames[len(frames)-1]
		last.Packets = append(last.Packets, packet)
	}
	return frames
}

// tally counts the kinds of event that were compared, so that agreeing on nothing does not pass.
type tally map[string]int

func (seen tally) need(t *testing.T, kinds ...string) {
	t.Logf("compared %v", seen)
	for _, kind := range kinds {
		if seen[kind] == 0 {
			t.Errorf("there was no %s to compare", kind)
		}
	}
}

// agree plays a recording on both clients, and compares them after each frame.
func (seen tally) agree(t *testing.T, n node, r *record.Recording, serializers []engine.Serializer) {
	player := must(r.Play(record.PlayOptions{Client: engine.ClientOptions{Serializers: serializers}}))
	goClient := watch(model.Of(r.Schema()), player.Client())
	n.open(t, r.Schema(), settings{recorded: true, custom: serializers != nil})
	for i, f := range framesOf(r) {
		_, _ = player.Step() // an end is compared below
		want, got := goClient.view(), n.update(t, f)
		if err := player.Client().Err(); err != nil || got.Ended != nil {
			if err == nil || got.Ended == nil {
				t.Fatalf("frame %d: Go's client ended with %v, and TypeScript's with %v", i, err, got.Ended)
			}
			seen["end"]++
			return
		}
		if diff := difference(want, got.view); diff != "" {
			t.Fatalf("frame %d, last error %q, packets %x (-Go +TypeScript):\n%s", i, got.LastError, f.Packets, diff)
		}
		seen["frame"]++
		for _, e := range got.Events {
			seen[e.Kind]++
		}
	}
	seen["estimate"] += goClient.estimates
	seen["error"] += int(goClient.view().Errors)
}

// difference leaves aside the order in which different objects hear of a reference that came or went.
func difference(want, got view) string {
	for _, v := range []*view{&want, &got} {
		v.Objects, v.Events = append([]object{}, v.Objects...), append([]event{}, v.Events...)
		slices.SortStableFunc(v.Events, func(a, b event) int { return int(a.ID) - int(b.ID) })
	}
	if reflect.DeepEqual(want, got) { // far quicker than Diff
		return ""
	}
	return cmp.Diff(want, got, cmpopts.EquateEmpty())
}

func TestRandomSchemasDecodeAsInGo(t *testing.T) {
	t.Parallel()
	n, seen := startNode(t), tally{}
	forSeeds(t, 12, func(t *testing.T, g *testgen.Gen) {
		g.Wild = g.IntN(2) == 0
		seen.agree(t, n, recordMatch(t, g, randomSchema(t, g, true), nil), nil)
	})
	seen.need(t, "spawn", "update", "notify", "role", "call", "remove")
}

func TestFittedTablesDecodeAsInGo(t *testing.T) {
	t.Parallel()
	n, seen := startNode(t), tally{}
	forSeeds(t, 4, func(t *testing.T, g *testgen.Gen) {
		s := randomgame.WithFitted(t, g, randomSchema(t, g, true))
		for _, entry := range model.Of(s).Fitted {
			fitted := must(wire2.ParseFitted(entry.Data))
			seen["fitted lane"] += len(fitted.Lanes)
			seen["fitted mask"] += len(fitted.Masks)
		}
		seen.agree(t, n, recordMatch(t, g, s, nil), nil)
	})
	seen.need(t, "fitted lane", "fitted mask", "update")
}

func TestWrittenSchemasDecodeAsInGo(t *testing.T) {
	t.Parallel()
	n := startNode(t)
	for name, c := range map[string]struct {
		path        string
		serializers []engine.Serializer
	}{
		"every operation":    {path: "testdata/expressions.yaml"},
		"every option":       {path: "../../../schema/testdata/everything.yaml"},
		"awkward names":      {path: "testdata/awkward.yaml"},
		"wide and chained":   {path: "testdata/wide.yaml"},
		"over a packet":      {path: "testdata/large.yaml"},
		"stand-ins":          {path: "testdata/custom.yaml"},
		"custom serializers": {path: "testdata/custom.yaml", serializers: customSerializers},
	} {
		t.Run(name, func(t *testing.T) {
			s, seen := load(t, c.path), tally{}
			forSeeds(t, 2, func(t *testing.T, g *testgen.Gen) {
				seen.agree(t, n, recordMatch(t, g, s, c.serializers), c.serializers)
			})
			seen.need(t, "spawn", "update")
		})
	}
}

func TestTruncatedAndGarbledPacketsAreErrorsAsInGo(t *testing.T) {
	t.Parallel()
	n := startNode(t)
	for name, alter := range map[string]func(*testgen.Gen, []byte) [][]byte{
		"truncated": func(g *testgen.Gen, p []byte) (cuts [][]byte) {
			for range min(len(p)-1, 4-3*int(p[0]&1)) { // few of a welcome, whose repeats would end the connection
				cuts = append(cuts, p[:1+g.IntN(len(p)-1)])
			}
			return cuts
		},
		"a bit flipped": func(g *testgen.Gen, p []byte) [][]byte {
			p[g.IntN(len(p))] ^= 1 << g.IntN(8)
			return [][]byte{p}[:g.IntN(5)/4]
		},
		"a tail of noise": func(g *testgen.Gen, p []byte) [][]byte {
			for i, fill := g.IntN(len(p)), g.IntN(3); i < len(p); i++ {
				p[i] = [...]byte{0, 0xff, byte(g.Uint32())}[fill]
			}
			return [][]byte{p}
		},
	} {
		t.Run(name, func(t *testing.T) {
			seen := tally{}
			forSeeds(t, 2, func(t *testing.T, g *testgen.Gen) {
				clean := recordMatch(t, g, randomSchema(t, g, true), nil)
				seen.agree(t, n, randomgame.Spoil(clean, func(p []byte) [][]byte { return alter(g, p) }), nil)
			})
			seen.need(t, "error", "update")
		})
	}
}
