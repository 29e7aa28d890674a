package codec_test

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/codec/wire2"
	"github.com/repwright/repwright/internal/codec/wire2/fit"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/test/testgen"
	"github.com/repwright/repwright/internal/unit"
)

// flatten returns what a Flat takes for a state and its baselines.
func flatten(now *state.Held, from wire1.Baselines) (*state.Rows, *wire2.Timing) {
	var rows state.Rows
	var gaps [wire1.MaxDepth]uint8
	from = from.Usable(now.Tick)
	states := append([]*state.Held{now}, from...)
	for i := range state.MaxRows {
		s := states[min(i, len(from))].State
		rows.Word[i], rows.Blob[i] = int32(len(rows.Words)), int32(len(rows.Blobs))
		rows.Words, rows.Blobs = append(rows.Words, s.Words...), append(rows.Blobs, s.Blobs...)
	}
	for i, held := range from {
		gaps[i] = uint8(states[i].Tick - held.Tick)
	}
	var timing wire2.Timing
	timing.Set(gaps, uint8(len(from)))
	return &rows, &timing
}

func flatOf(r rig) *wire2.Flat {
	s, err := wire2.Compile(r.layout, wire2.Options{})
	if err != nil {
		r.Fatal(err)
	}
	return s.NewFlats().Class(r.Model.Index)
}

// checkFlat writes each state against every number of those before it, both ways. They are given the same fields.
// It returns how many updates the Flat took on.
func checkFlat(r rig, states []*state.Held) (written int) {
	flat := flatOf(r)
	var from []*state.Held
	for _, now := range states {
		var due uint64
		for _, i := range r.Sent {
			due |= now.Fields[0] & (1 << i)
		}
		for i, held := range from {
			from[i] = &state.Held{State: held.State, Fields: now.Fields, Tick: held.Tick}
		}
		for depth := range len(from) + 1 {
			var got bitio.Writer
			if depth == 0 {
				flat.WriteSpawn(&got, wire1.ContextOf(r.ctx), &now.State, due)
			} else {
				rows, timing := flatten(now, from[:depth])
				if !flat.WriteCoarse(&got, wire1.ContextOf(r.ctx), rows, timing, due, now.Grains) {
					continue
				}
				written++
			}
			want := r.write(trace.Off, now, from[:depth]...)
			if got.Len() != want.Len() || !bytes.Equal(got.AppendBytes(nil), want.AppendBytes(nil)) {
				r.Fatalf("tick %d, %d baselines: %x, want %x", now.Tick, depth, got.AppendBytes(nil), want.AppendBytes(nil))
			}
		}
		from = slices.Insert(from[:min(len(from), wire1.MaxDepth-1)], 0, now)
	}
	return written
}

func TestFlatWritesWhatTheGeneralCodeDoes(t *testing.T) {
	eachClass(t, 60, func(r rig, g *testgen.Gen) {
		if r.depth == wire1.MaxDepth && len(r.Sent) > 0 && len(r.Fields) <= 64 {
			g.Wild = g.IntN(2) == 0
			checkFlat(r, story(r, g, 24))
			g.Wild = false
		}
	})
	r := thing(t, walkerFields).onSecondWire()
	_, states := walk(r)
	checkFlat(r, states)
	checkFlat(fittedTo(r, states), states)
}

func TestFlatWritesChangesAtAnyLevel(t *testing.T) {
	r := thing(t, `at: {type: vec3, range: [-5000, 5000], precision: 0.01, accuracy: {within: 1000}}, health: {type: int, range: [0, 100]},
    yaw: {type: angle, bits: 16, accuracy: {within: 90}}, far: {type: float, precision: 0.01, accuracy: {within: 1000}},
    raw: {type: float, accuracy: {within: 1000}}, turn: {type: quat, accuracy: {within: 90}}`).onSecondWire()
	g := testgen.New(1)
	var states []*state.Held
	var tick unit.Tick
	grains := make([]state.Grain, len(r.Estimated))
	for range 3000 {
		tick += unit.Tick(1 + g.IntN(1+g.IntN(12)))
		x := float64(tick)/50 + g.Float64()/100
		sin, cos := math.Sincos(x)
		values := []value.Value{
			value.Vector(value.Vec{100 * sin, 100 * cos, math.Floor(x / 10)}), value.Int(int64(tick / 500)), value.Float(90 * x),
			value.Float(-30 * x), value.Float(x), value.Vector(value.Vec{sin, 0, 0, cos}),
		}
		s := r.hold(tick, values...)
		for n, i := range r.Estimated {
			if g.IntN(8) == 0 {
				grains[n].Level = state.Level(g.IntN(9))
			}
			if g.IntN(50) > 0 { // the rest are off their steps
				r.Fields[i].Form.(state.Coarse).Round(r.Fields[i].Of(s.State).Words, values[i].Vec(), grains[n].Level)
			}
		}
		s.Grains = slices.Clone(grains)
		states = append(states, s)
	}
	plain := checkFlat(r, states)
	fitted := checkFlat(fittedTo(r, states), states)
	if min(plain, fitted) < 3*len(states) {
		t.Errorf("the Flat wrote only %d and %d updates", plain, fitted)
	}
}

// fittedTo returns the rig with tables that are fitted to some states.
func fittedTo(r rig, states []*state.Held) rig {
	survey, err := wire2.NewSurvey(r.layout)
	if err != nil {
		r.Fatal(err)
	}
	states = slices.Clone(states)
	slices.Reverse(states)
	for i := range len(states) - wire1.MaxDepth {
		survey.Add(r.Class, states[i], states[i+1:][:wire1.MaxDepth])
	}
	design := r.layout.Design
	for _, entry := range fit.Entries(survey, math.MaxInt32) {
		design.Fitted = append(design.Fitted, &model.Fitted{Decl: model.Decl{Name: entry.Name}, Data: entry.Data})
	}
	if len(design.Fitted) == 0 {
		r.Fatal("nothing was fitted")
	}
	return r.onSecondWire()
}

func TestFlatWritesLiterals(t *testing.T) {
	r, g := thing(t, "n: {type: int, range: [0, 100000]}, on: bool").onSecondWire(), testgen.New(1)
	var states []*state.Held
	var n int64
	for tick := range unit.Tick(2000) {
		n = []int64{n, n + 500, n + 500, n + 501, 777, 777}[g.IntN(6)]
		states = append(states, r.hold(tick, value.Int(n), value.Bool(g.IntN(4) == 0)))
	}
	checkFlat(fittedTo(r, states), states)
}

func TestFlatWritesLanesAtTheEdgesOfItsShortCut(t *testing.T) {
	r := thing(t, `a: {type: vec2, precision: 1}, b: {type: int, range: [0, 268435455]}, c: {type: int, range: [0, 268435456]},
    d: {type: rotator, bits: 28}, e: {type: angle, bits: 32}`).onSecondWire()
	g := testgen.New(1)
	states := story(r, g, 2000)
	for n, s := range states[1:] {
		for _, f := range r.Fields {
			for i, lane := range f.Form.(*state.Numbers).Lanes {
				step := int64(math.Ldexp(g.Float64()-0.5, n/8%34))
				word := states[n].State.Words[f.Word+i] + step
				if lane.Wraps {
					word &= lane.Hi
				}
				s.State.Words[f.Word+i] = min(max(word, lane.Lo), lane.Hi)
			}
		}
	}
	checkFlat(r, states)
}

// BenchmarkWriteFlat does the work of BenchmarkWriteChange.
func BenchmarkWriteFlat(b *testing.B) {
	r := thing(b, walkerFields).onSecondWire()
	states, flat := walkBackwards(r), flatOf(r)
	var rows [1000]*state.Rows
	var timing *wire2.Timing
	for i := range rows {
		rows[i], timing = flatten(states[i], states[i+3:i+7])
	}
	var w bitio.Writer
	for i := 0; b.Loop(); i++ {
		w.Reset()
		flat.Write(&w, wire1.ContextOf(r.ctx), rows[i%1000], timing, 0b111)
	}
}
