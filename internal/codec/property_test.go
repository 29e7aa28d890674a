package codec_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/codec/wire2"
	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/test/testgen"
	"github.com/repwright/repwright/internal/unit"
)

// eachClass runs a check on every class of many random designs.
func eachClass(t *testing.T, designs uint64, check func(r rig, g *testgen.Gen)) {
	for seed := range designs {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			g := testgen.New(seed)
			l := compile(t, g.Design(testgen.Options{Fields: []int{2, 6, 24}[seed%3], Calls: 2}))
			for class := range l.Classes {
				check(rigOf(t, l, class), g)
				check(rigOf(t, l, class).onSecondWire(), g)
			}
		})
	}
}

// story returns successive states of one object, with gaps in time and in the fields that are due.
func story(r rig, g *testgen.Gen, length int) (states []*state.Held) {
	d := r.layout.Design
	values, last := g.Fields(d, r.Model.Fields), r.blank(0)
	for range length {
		now := r.blank(last.Tick + unit.Tick([]int{1, 1, 1, 2, 5, 32, 33}[g.IntN(7)]))
		now.State = last.State.Clone()
		for i, f := range r.Model.Fields {
			if i%2 == 0 || g.IntN(4) == 0 {
				values[i] = g.Nudge(d, f.Type, values[i])
			}
			if g.IntN(12) > 0 {
				now.Fields.Add(i)
			}
		}
		changed := state.NewFieldSet(len(values))
		r.Quantize(r.ctx, values, now.State, changed)
		fresh := r.hold(0, values...)
		for i := range values {
			if !r.Equal(i, now.State, fresh.State) || changed.Has(i) == r.Equal(i, now.State, last.State) {
				r.Fatalf("field %d in place: %s from %s, changed %t; afresh: %s", i, r.json(i, now), r.json(i, last), changed.Has(i), r.json(i, fresh))
			}
		}
		states, last = append(states, now), now
	}
	return states
}

func TestAChangeArrivesAsTheFullValueWouldAndWithinItsBounds(t *testing.T) {
	eachClass(t, 90, func(r rig, g *testgen.Gen) {
		g.Wild = true
		checkStory(r, story(r, g, 16))
		g.Wild = false
	})
}

// checkStory sends each state against those before it.
func checkStory(r rig, states []*state.Held) {
	from, held := []*state.Held{nil}, []*state.Held{nil} // the writer's, and what the reader made of them
	for _, now := range states {
		_, full := r.send(now)
		checkSpans(r, full, nil)
		_, change := r.send(now, from...)
		checkSpans(r, change, from[0])
		data := change.AppendBytes(nil)
		if !bytes.Equal(data, r.write(trace.Off, now, from...).AppendBytes(nil)) {
			r.Fatal("tracing changed the bits")
		}
		got, reader := r.read(data, now, held...)
		for _, i := range r.Sent {
			want := r.json(i, now)
			if now.Fields.Has(i) && (reader.Err() != nil || r.json(i, got) != want) || strings.Contains(want, "NaN") || strings.Contains(want, "Infinity") {
				r.Fatalf("field %d: sent %s, got %s: %v", i, want, r.json(i, got), reader.Err())
			}
		}
		from, held = slices.Insert(from, 0, now), slices.Insert(held, 0, got)
	}
}

// checkSpans checks that the spans at depth 0 cover an update exactly, each within its field's bounds.
func checkSpans(r rig, w *bitio.Writer, base *state.Held) {
	var end unit.Bits
	for _, s := range w.Spans() {
		if s.Depth > 0 {
			continue
		}
		if s.Start != end {
			r.Fatalf("bit %d has no span", end)
		}
		if end += s.Bits; s.Label.Field == nil {
			continue
		}
		cost := r.coder.FieldCost(s.Label.Field.Index)
		bounds := cost.Full
		if base != nil && base.Fields.Has(s.Label.Field.Index) {
			bounds = cost.Change
		}
		if len(r.layout.Design.Fitted) > 0 && !base.Holds(s.Label.Field.Index) { // a fitted table may code a fresh number
			bounds = wire1.Bounds{Max: bounds.Max + 4*wire2.MaxCodeLength}
		}
		if s.Bits < bounds.Min || s.Bits > bounds.Max {
			r.Fatalf("%s (%s) took %d bits, outside %v", s.Label.Name, s.Label.Type.Kind, s.Bits, bounds)
		}
	}
	if end != w.Len() {
		r.Fatalf("the spans end at %d of %d bits", end, w.Len())
	}
}

func TestALegalValueArrivesWithinItsStatedError(t *testing.T) {
	eachClass(t, 90, func(r rig, g *testgen.Gen) {
		for range 6 {
			values := g.Fields(r.layout.Design, r.Model.Fields)
			got, _ := r.send(r.hold(0, values...), nil, nil)
			for i, f := range r.Model.Fields {
				checkClose(r, f.Type, values[i], r.Dequantize(r.ctx, i, got.State))
			}
		}
		if warnings := r.ctx.Warnings(); len(warnings) > 0 {
			r.Errorf("legal values warned: %+v", warnings)
		}
	})
}

func checkClose(r rig, t *model.Type, given, got value.Value) {
	ok := given.Int() == got.Int() && len(given.Items()) == len(got.Items())
	switch {
	case t.Kind.Axes() > 0:
		limit := state.WorstError(t) * (1 + 1e-6)
		if limit == 0 {
			size := state.Distance(t, given, value.Value{})
			limit = map[int]float64{16: size/(1<<10) + 1e-7, 32: size / (1 << 24)}[t.Bits]
		}
		ok = state.Distance(t, given, got) <= limit
	case !ok:
	case t.Kind == model.Array:
		for i, item := range given.Items() {
			checkClose(r, t.Elem, item, got.Items()[i])
		}
	case t.Kind == model.Map:
		for _, pair := range given.Items() {
			at := slices.IndexFunc(got.Items(), func(p value.Value) bool { return value.Equal(p.Items()[0], pair.Items()[0]) })
			checkClose(r, t.Elem, pair.Items()[1], got.Items()[at].Items()[1])
		}
	case len(given.Items()) > 0:
		for i, f := range t.Structs()[max(given.Int()-1, 0)].Fields {
			if f.Sent() && f.If == nil {
				checkClose(r, f.Type, given.Items()[i], got.Items()[i])
			}
		}
	default:
		ok = value.Equal(given, got)
	}
	if !ok {
		r.Fatalf("a %s: %s became %s", t.Kind, jsonvalue.Append(nil, t, given, r.names()), jsonvalue.Append(nil, t, got, r.names()))
	}
}

func TestCallsArriveWithinTheirBounds(t *testing.T) {
	eachClass(t, 40, func(r rig, g *testgen.Gen) {
		for _, call := range r.Model.Calls {
			args := g.Fields(r.layout.Design, call.Args.Fields)
			var w bitio.Writer
			var reader bitio.Reader
			r.coder.WriteCall(&w, wire1.ContextOf(r.ctx), call, args)
			reader.Reset(w.AppendBytes(nil))
			got := r.coder.ReadCall(&reader, wire1.ContextOf(r.ctx), call)
			if b := r.coder.CallCost(call).Full; reader.Pos() != w.Len() || w.Len() < b.Min || w.Len() > b.Max {
				r.Fatalf("%s: wrote %d bits and read %d, with bounds %v", call.Name, w.Len(), reader.Pos(), b)
			}
			checkClose(r, state.StructType(call.Args), value.List(args...), value.List(got...))
		}
	})
}

func TestEveryTruncationIsRefusedAndNoDamagePanics(t *testing.T) {
	eachClass(t, 30, func(r rig, g *testgen.Gen) {
		s := story(r, g, 3)
		for _, from := range [][2]*state.Held{{}, {s[1], s[0]}} {
			data := r.write(trace.Off, s[2], from[0], from[1]).AppendBytes(nil)
			for n := 0; n < len(data); n += 1 + len(data)/50 {
				if _, reader := r.read(data[:n], s[2], from[0], from[1]); reader.Err() == nil {
					r.Fatalf("%d of %d bytes were accepted", n, len(data))
				}
				damaged := bytes.Clone(data)
				damaged[n] ^= 1 << g.IntN(8)
				checkAccepted(r, damaged, s[2], from[0], from[1])
			}
		}
	})
}

// checkAccepted checks that whatever a reader accepts is a state that can be used and sent on.
func checkAccepted(r rig, data []byte, like, base, prior *state.Held) {
	if got, reader := r.read(data, like, base, prior); reader.Err() == nil {
		r.send(got, base, prior)
	}
}

func FuzzRead(f *testing.F) {
	type scene struct {
		rig
		states []*state.Held
	}
	var scenes []scene
	for seed := range uint64(24) {
		g := testgen.New(seed)
		r := rigOf(f, compile(f, g.Design(testgen.Options{Classes: 1})), 0)
		if seed%2 == 1 {
			r = r.onSecondWire()
		}
		s := story(r, g, 3)
		scenes = append(scenes, scene{r, s})
		f.Add(uint8(seed), true, r.write(trace.Off, s[2], s[1], s[0]).AppendBytes(nil))
		f.Add(uint8(seed), false, r.write(trace.Off, s[2], nil, nil).AppendBytes(nil))
	}
	f.Fuzz(func(t *testing.T, which uint8, change bool, data []byte) {
		s := scenes[int(which)%len(scenes)]
		if s.TB = t; change {
			checkAccepted(s.rig, data, s.states[2], s.states[1], s.states[0])
		} else {
			checkAccepted(s.rig, data, s.states[2], nil, nil)
		}
	})
}
