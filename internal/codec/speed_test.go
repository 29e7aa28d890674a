package codec_test

import (
	"math"
	"slices"
	"testing"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/test/testgen"
	"github.com/repwright/repwright/internal/unit"
)

const walkerFields = `position: {type: vec3, range: [-1000, 1000], precision: 0.01, predict: linear},
    yaw: angle, health: {type: int, range: [0, 100], default: 100}`

// walk returns the game values and the states of a wandering object, tick by tick.
func walk(r rig) (values [][]value.Value, states []*state.Held) {
	g := testgen.New(1)
	var x, y, yaw float64
	for tick := range unit.Tick(1024) {
		yaw += 6*g.Float64() - 3
		sin, cos := math.Sincos(yaw * math.Pi / 180)
		x, y = x+cos/6, y+sin/6
		values = append(values, []value.Value{vec(x, y, x/20), vec(yaw), value.Int(100 - int64(tick/100))})
		states = append(states, r.hold(tick, values[tick]...))
	}
	return values, states
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	r := thing(t, `p: Position, q: quat, n: normal, shot: Shot, name: string, list: {type: array, of: string},
    scores: {type: map, key: string, of: int}, act: {type: oneof, of: [Heal]}`)
	const rest = `"name": "ann", "scores": {"b": 1, "a": 2}, "act": {"Heal": {"amount": 3}}}`
	base := r.parse(0, `{"p": [0, 0, 0], "q": [0, 0, 0, 1], "shot": {}, "list": ["a", "b", "c", "d"], `+rest)
	now := r.parse(1, `{"p": [1, 2, 3], "q": [1, 2, 3, 4], "n": [1, 1, 0], "shot": {"hit": true}, "list": ["b", "c", "e"], `+rest)
	values, changed := make([]value.Value, len(r.Sent)), state.NewFieldSet(len(r.Sent))
	for i := range values {
		values[i] = r.Dequantize(r.ctx, i, now.State)
	}
	var w bitio.Writer
	second, from := r.onSecondWire(), wire1.Baselines{base}
	tick := func() {
		values[0] = vec(-values[0].Float())
		r.Quantize(r.ctx, values, now.State, changed)
		w.Reset()
		r.coder.Write(&w, wire1.ContextOf(r.ctx), now, from)
		second.coder.Write(&w, wire1.ContextOf(r.ctx), now, from)
	}
	tick()
	if n := testing.AllocsPerRun(20, tick); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkQuantize(b *testing.B) {
	r := thing(b, walkerFields)
	values, _ := walk(r)
	h := r.blank(0)
	for i := 0; b.Loop(); i++ {
		r.Quantize(r.ctx, values[i%1024], h.State, h.Fields)
	}
}

// walkBackwards returns the states of a walk, newest first: those from the i+3-th on are the i-th's baselines.
func walkBackwards(r rig) []*state.Held {
	_, states := walk(r)
	slices.Reverse(states)
	return states
}

func BenchmarkWriteChange(b *testing.B) {
	r := thing(b, walkerFields).onSecondWire()
	states := walkBackwards(r)
	var w bitio.Writer
	for i := 0; b.Loop(); i++ {
		w.Reset()
		s := states[i%1000:]
		r.coder.Write(&w, wire1.ContextOf(r.ctx), s[0], s[3:7])
	}
}

func BenchmarkReadChange(b *testing.B) {
	r := thing(b, walkerFields).onSecondWire()
	states := walkBackwards(r)
	var updates [][]byte
	for i := range 1000 {
		updates = append(updates, append(r.write(trace.Off, states[i], states[i+3:]...).AppendBytes(nil), make([]byte, 8)...))
	}
	var reader bitio.Reader
	got := r.blank(0)
	for i := 0; b.Loop(); i++ {
		s := states[i%1000:]
		got.Tick, got.Fields = s[0].Tick, s[0].Fields
		reader.Reset(updates[i%1000])
		r.coder.Read(&reader, wire1.ContextOf(r.ctx), got, s[3:7])
	}
}

func BenchmarkWriteListChange(b *testing.B) {
	r := thing(b, "v: {type: array, max: 1000, of: int}")
	var items []value.Value
	for i := range int64(2000) {
		items = append(items, value.Int(i*i))
	}
	base := r.hold(0, value.List(items[:1000]...))
	for name, from := range map[string]int{"queue": 5, "all new": 1000} {
		b.Run(name, func(b *testing.B) {
			now := r.hold(1, value.List(items[from:from+1000]...))
			var w bitio.Writer
			for b.Loop() {
				w.Reset()
				r.coder.Write(&w, wire1.ContextOf(r.ctx), now, wire1.Baselines{base})
			}
		})
	}
}
