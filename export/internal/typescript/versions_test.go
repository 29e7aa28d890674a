package typescript_test

import (
	"strings"
	"testing"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/test/testgen"
)

const (
	firstVersion  = "version: 1"
	secondVersion = "version: 2\noldest_version: 1"
)

// Random designs reuse the names of classes, fields and calls with unrelated types, so pairs of them try every conversion.
func TestRandomVersionsMapAsInGo(t *testing.T) {
	t.Parallel()
	n, seen := startNode(t), tally{}
	forSeeds(t, 8, func(t *testing.T, g *testgen.Gen) {
		shipped, patched := randomVersion(t, g, true, firstVersion), randomVersion(t, g, true, secondVersion)
		seen.agree(t, n, newMatch(g, patched, engine.ServerOptions{}).Record(t, shipped, nil), nil)
	})
	seen.need(t, "spawn", "update", "notify", "call", "remove")
}

func TestCallsToARandomVersionMapAsInGo(t *testing.T) {
	t.Parallel()
	n, seen := startNode(t), tally{}
	forSeeds(t, 4, func(t *testing.T, g *testgen.Gen) {
		shipped, patched := randomVersion(t, g, false, firstVersion), randomVersion(t, g, false, secondVersion)
		seen.sendCallsTo(t, n, newMatch(g, patched, engine.ServerOptions{}), shipped, nil)
	})
	seen.need(t, "reliable call")
}

func TestAWrittenPatchMapsAsInGo(t *testing.T) {
	t.Parallel()
	n, seen := startNode(t), tally{}
	shipped, patched := load(t, "testdata/shipped.yaml"), load(t, "testdata/patched.yaml")
	for _, serializers := range [][]engine.Serializer{nil, customSerializers} {
		forSeeds(t, 2, func(t *testing.T, g *testgen.Gen) {
			options := engine.ServerOptions{Serializers: serializers}
			seen.agree(t, n, newMatch(g, patched, options).Record(t, shipped, serializers), serializers)
			seen.agree(t, n, newMatch(g, shipped, options).Record(t, patched, serializers), serializers)
			seen.sendCallsTo(t, n, newMatch(g, patched, options), shipped, serializers)
		})
	}
	seen.need(t, "update", "notify", "call", "reliable call")
}

func TestAClientFromBeforeVersionsReadsCustomValuesWithLengths(t *testing.T) {
	t.Parallel()
	const design = `format: 1
classes: {Sign: {fields: {text: {type: custom, serializer: label, like: {type: string, max: 64}}}}}
`
	seen := tally{}
	m := newMatch(testgen.New(0), parse(t, design+secondVersion), engine.ServerOptions{Serializers: customSerializers})
	seen.agree(t, startNode(t), m.Record(t, parse(t, design), customSerializers), customSerializers)
	seen.need(t, "update")
}

func TestAnOldClientIsToldToUpdate(t *testing.T) {
	t.Parallel()
	const design = "format: 1\nclasses: {Pawn: {}}\n"
	m := newMatch(testgen.New(0), parse(t, design+"version: 2\nupdate_message: Please reload."), engine.ServerOptions{})
	p := m.join(t, startNode(t), parse(t, design+firstVersion), settings{}, 0, 0)
	p.until("it ends", func() bool { return p.Ended != nil })
	if p.Ended.Reason != "outdated" || p.Ended.Detail != "Please reload." {
		t.Errorf("it ended with %+v", *p.Ended)
	}
}

func TestAClientLeavesIfAValueThatItSkipsSaysWhatElseIsSent(t *testing.T) {
	t.Parallel()
	patched := parse(t, `{format: 1, version: 1, classes: {A: {fields: {s: S}}},
		structs: {S: {fields: {n: {type: custom, serializer: counter, like: int}, more: {type: int, if: n > 0}}}}}`)
	counter := engine.NewSerializer("counter", 1, func(*engine.Setup) (engine.Steps[int64, int64], error) {
		return engine.Steps[int64, int64]{Write: engine.Writer.Int, Read: engine.Reader.Int}, nil
	})
	m := newMatch(testgen.New(0), patched, engine.ServerOptions{Serializers: []engine.Serializer{counter}})
	p := m.join(t, startNode(t), parse(t, "{format: 1, version: 1, classes: {A: {}}}"), settings{}, 0, 0)
	p.until("it ends", func() bool { return p.Ended != nil })
	if p.Ended.Reason != "schema" || !strings.Contains(p.Ended.Detail, "the `if` of more") {
		t.Errorf("it ended with %+v", *p.Ended)
	}
}

func TestADamagedDescriptionIsRefusedOrHarmless(t *testing.T) {
	t.Parallel()
	g, n := testgen.New(0), startNode(t)
	shipped := load(t, "testdata/shipped.yaml")
	frames := framesOf(newMatch(g, load(t, "testdata/patched.yaml"), engine.ServerOptions{}).Record(t, shipped, nil))
	compiled, refused := module(t, shipped), 0
	for range 60 * *effort {
		n.openModule(t, compiled, shipped, settings{recorded: true})
		place, flip := g.IntN(700), byte(1<<g.IntN(8))
		var got outcome
		for _, f := range frames[:20] {
			damaged := frame{Now: f.Now}
			for _, packet := range f.Packets {
				packet = append([]byte{}, packet...)
				if packet[0] == pageKind && 3+place < len(packet) {
					packet[3+place] ^= flip
				}
				damaged.Packets = append(damaged.Packets, packet)
			}
			got = n.update(t, damaged) // it fails the test if the client throws or hangs
		}
		if got.Ended != nil && strings.HasPrefix(got.Ended.Detail, "the server's description cannot be used: ") {
			refused++
		}
	}
	if refused == 0 {
		t.Error("no description was refused")
	}
}

func TestPagesCountWhenTheirWelcomeIsLaterInTheSameFrame(t *testing.T) {
	t.Parallel()
	n, shipped := startNode(t), load(t, "testdata/shipped.yaml")
	r := newMatch(testgen.New(0), load(t, "testdata/patched.yaml"), engine.ServerOptions{}).Record(t, shipped, nil)
	var pages, others [][]byte
	for _, f := range framesOf(r)[:20] {
		for _, packet := range f.Packets {
			if packet[0] == pageKind {
				pages = append(pages, packet)
			} else {
				others = append(others, packet)
			}
		}
	}
	n.open(t, shipped, settings{recorded: true})
	got := n.update(t, frame{Packets: append(pages, others...)})
	if len(got.Events) == 0 {
		t.Errorf("nothing was spawned: %+v", got)
	}
}

// pageKind is the first byte of a page of a description, whose number takes the next two.
const pageKind = 13
