package codec_test

import (
	"slices"
	"testing"

	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/test/testgen"
	"github.com/repwright/repwright/internal/unit"
)

func TestNarrowFieldsQuantizeAsTheGeneralCodeDoes(t *testing.T) {
	check := func(r rig, g *testgen.Gen) {
		values, states := g.Fields(r.layout.Design, r.Model.Fields), []*state.Held{r.blank(0)}
		for range 60 {
			for i, f := range r.Model.Fields {
				if g.IntN(len(values)) < 2 {
					values[i] = g.Nudge(r.layout.Design, f.Type, values[i])
				}
			}
			last := states[len(states)-1]
			now, quick := r.hold(last.Tick+unit.Tick(1+g.IntN(3)), values...), r.blank(0)
			some := r.QuantizeFrom(r.ctx, values, &last.State, &quick.State, quick.Fields)
			for i := range values {
				if !r.Equal(i, quick.State, now.State) || quick.Fields.Has(i) == r.Equal(i, now.State, last.State) {
					r.Fatalf("field %d is %s, want %s; changed %t", i, r.json(i, quick), r.json(i, now), quick.Fields.Has(i))
				}
			}
			if some != slices.ContainsFunc(quick.Fields, func(word uint64) bool { return word != 0 }) {
				r.Fatalf("it reports a change as %t, of the fields %b", some, quick.Fields)
			}
			states = append(states, now)
		}
	}
	eachClass(t, 60, check)
	for seed := range uint64(30) {
		check(thing(t, walkerFields+`, on: bool, turn: {type: rotator, bits: 9, predict: linear},
    far: {type: int, range: [-900000, -100], predict: linear, code: 3}`), testgen.New(seed))
	}
}
