package codec_test

import (
	"bytes"
	"fmt"
	"math"
	"testing"

	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire2"
	"github.com/repwright/repwright/internal/codec/wire2/fit"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/test/testgen"
	"github.com/repwright/repwright/internal/unit"
)

const runnerFields = `at: {type: vec3, range: [-900, 900], precision: 0.01}, eighths: float, free: float, turn: {type: quat, bits: 10},
  clock: int, ammo: {type: int, range: [0, 1000]}, team: Team`

// run returns the states of an object that moves as a game's might, from a starting phase.
func run(r rig, phase float64, length int) (states []*state.Held) {
	for tick := range length {
		sin, cos := math.Sincos(phase + float64(tick)/20)
		states = append(states, r.hold(unit.Tick(tick), vec(50*sin, 50*cos, 3), vec(math.Round(800*sin)/8), vec(cos),
			vec(0, 0, sin, cos), value.Int(int64(50*tick)), value.Int(int64(1000-tick/7)), value.Int(1)))
	}
	return states
}

// eachUpdate visits each state with the four before it, newest first.
func eachUpdate(states []*state.Held, visit func(now *state.Held, from ...*state.Held)) {
	for i := 4; i < len(states); i++ {
		visit(states[i], states[i-1], states[i-2], states[i-3], states[i-4])
	}
}

// fittedRunner returns a class on the second wire, without and with the entries that fit one run of it.
func fittedRunner(t testing.TB) (plain, fitted rig, entries []fit.Entry) {
	plain, fitted = thing(t, runnerFields).onSecondWire(), thing(t, runnerFields)
	survey, err := wire2.NewSurvey(plain.layout)
	if err != nil {
		t.Fatal(err)
	}
	eachUpdate(run(plain, 0, 2000), func(now *state.Held, from ...*state.Held) { survey.Add(plain.Class, now, from) })
	entries = fit.Entries(survey, math.MaxInt64)
	for _, entry := range entries {
		fitted.layout.Design.Fitted = append(fitted.layout.Design.Fitted, &model.Fitted{Decl: model.Decl{Name: entry.Name}, Data: entry.Data})
	}
	return plain, fitted.onSecondWire(), entries
}

func TestFittedTablesSaveOnAnotherRun(t *testing.T) {
	plain, fitted, _ := fittedRunner(t)
	bits := func(r rig) (sum unit.Bits) {
		eachUpdate(run(r, 1.3, 500), func(now *state.Held, from ...*state.Held) {
			_, w := r.send(now, from...)
			sum += w.Len()
		})
		return sum
	}
	if before, after := bits(plain), bits(fitted); after > before*3/4 {
		t.Errorf("%d bits without the tables, and %d with them", before, after)
	}
}

func TestValuesUnlikeTheFittedOnesArriveExactlyAtABoundedCost(t *testing.T) {
	_, r, _ := fittedRunner(t)
	most := r.coder.Cost().Change.Max + wire2.MaxCodeLength + 2*unit.Bits(len(r.Sent)) // with the mask
	if whole := r.coder.Cost().Full.Max; most > 2*whole {
		t.Errorf("a change may take %d bits, where the whole value takes %d", most, whole)
	}
	for seed := range uint64(100) {
		g := testgen.New(seed)
		g.Wild = seed%2 == 0
		states := story(r, g, 12)
		for _, s := range states {
			s.Fields = r.hold(0, g.Fields(r.layout.Design, r.Model.Fields)...).Fields
		}
		eachUpdate(states, func(now *state.Held, from ...*state.Held) {
			if _, w := r.send(now, from...); w.Len() > most {
				t.Fatalf("seed %d: %d bits, and the bound is %d", seed, w.Len(), most)
			}
		})
	}
}

func TestAChangeAtAnyLevelArrivesExactly(t *testing.T) {
	for seed := range uint64(300) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			g := testgen.New(seed)
			r := thing(t, "f: {"+g.Continuous()+", accuracy: {within: 1000}}").onSecondWire()
			form, states := r.Fields[0].Form.(state.Coarse), story(r, g, 12)
			for _, s := range states {
				level := state.Level(g.IntN(int(form.MaxLevel()) + 1))
				s.Grains = []state.Grain{{Level: level}}
				rounded, v := s.State.Clone(), r.Dequantize(r.ctx, 0, s.State).Vec()
				if g.IntN(4) > 0 && form.Round(rounded.Words, v, level) {
					s.State = rounded
				}
			}
			eachUpdate(states, func(now *state.Held, from ...*state.Held) { r.send(now, from...) })
		})
	}
}

// FuzzFitted checks that any entry that loads can code a run.
func FuzzFitted(f *testing.F) {
	_, _, entries := fittedRunner(f)
	for i, entry := range entries {
		f.Add(uint8(i), entry.Data)
	}
	base := thing(f, runnerFields)
	states := run(base, 0.4, 7)
	f.Fuzz(func(t *testing.T, which uint8, data []byte) {
		fitted, err := wire2.ParseFitted(data)
		if err != nil {
			return
		}
		again, err := wire2.ParseFitted(fitted.Bytes())
		if err != nil || !bytes.Equal(again.Bytes(), fitted.Bytes()) {
			t.Fatalf("it does not survive being written again: %v", err)
		}
		r := base
		r.TB, r.layout.Design.Fitted = t, []*model.Fitted{{Decl: model.Decl{Name: entries[int(which)%len(entries)].Name}, Data: data}}
		r = r.onSecondWire()
		r.write(trace.Off, states[0])
		eachUpdate(states, func(now *state.Held, from ...*state.Held) { r.send(now, from...) })
	})
}
