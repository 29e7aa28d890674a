package codec_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

func TestFullValuesCostWhatTheFormatSays(t *testing.T) {
	for typ, want := range map[string][2]unit.Bits{
		"bool":                         {1, 1},
		"{type: int, range: [0, 100]}": {7, 7},
		"{type: int, range: [0, 127]}": {7, 7},
		"{type: int, range: [0, 128]}": {8, 8},
		"{type: int, range: [5, 5]}":   {0, 0},
		"int":                          {1, 76},
		"{type: float, range: [0, 20.47], precision: 0.01}":   {11, 11},
		"{type: float, range: [0, 0.07], precision: 0.01}":    {3, 3}, // 0.07 / 0.01 is a little over 7
		"{type: float, range: [0.5, 7.5], precision: 1}":      {4, 4}, // widened to [0, 8]
		"{type: vec2, range: [[0, 1], [0, 3]], precision: 1}": {3, 3},
		"float":                              {32, 32},
		"{type: vec3, bits: 16}":             {48, 48},
		"angle":                              {16, 16},
		"{type: rotator, bits: 11}":          {33, 33},
		"normal":                             {22, 22},
		"quat":                               {32, 32},
		"Team":                               {2, 2},
		"{type: flags, of: Team}":            {3, 3},
		"string":                             {8, 8 + 8*255},
		"{type: array, of: bool}":            {7, 7 + 64},
		"{type: array, of: Team, length: 3}": {6, 6},
		"{type: map, key: Team, of: bool, max: 3}": {2, 2 + 9},
		"Shot":                            {35, 68},
		"{type: oneof, of: [Heal, Shot]}": {2, 70},
		"class":                           {1, 1},
	} {
		if got := thing(t, "v: "+typ).coder.FieldCost(0).Full; got != (wire1.Bounds{Min: want[0], Max: want[1]}) {
			t.Errorf("%s costs %v, want %v", typ, got, want)
		}
	}
}

func TestIdentityAndAxesAreExactAtEveryWidth(t *testing.T) {
	for bits := 2; bits <= 24; bits++ {
		quat := thing(t, fmt.Sprintf("v: {type: quat, bits: %d, default: [1, 0, 0, 0]}", bits))
		for _, w := range []float64{1, -1, 1e-300} {
			if got := quat.through(vec(0, 0, 0, w)); !value.Equal(got, vec(0, 0, 0, 1)) {
				t.Errorf("%d bits: the identity became %v", bits, got.Vec())
			}
		}
		normal := thing(t, fmt.Sprintf("v: {type: normal, bits: %d}", bits))
		for _, axis := range []value.Value{vec(1), vec(-1), vec(0, 1), vec(0, -1), vec(0, 0, 1), vec(0, 0, -1)} {
			if got := normal.through(axis); !value.Equal(got, axis) {
				t.Errorf("%d bits: %v became %v", bits, axis.Vec(), got.Vec())
			}
		}
	}
}

func TestDirectionsStayWithinTheirStatedError(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, kind := range []string{"quat", "normal"} {
		for _, bits := range []int{2, 3, 4, 7, 10, 24} {
			r := thing(t, fmt.Sprintf("v: {type: %s, bits: %d}", kind, bits))
			typ, worst := r.Model.Fields[0].Type, 0.0
			for range 4000 {
				var v value.Vec
				for i := range typ.Kind.Axes() {
					v[i] = 2*random.Float64() - 1
				}
				worst = max(worst, state.Distance(typ, value.Vector(v), r.through(value.Vector(v))))
			}
			if stated := state.WorstError(typ); worst > stated || worst < stated/3 {
				t.Errorf("%s of %d bits: off by up to %g degrees, and %g is stated", kind, bits, worst, stated)
			}
		}
	}
}

func TestFloatsLandOnTheirGrid(t *testing.T) {
	for _, c := range []struct {
		options     string
		given, want float64
	}{
		{"range: [-40, 40], precision: 0.01", 0, 0},
		{"range: [-40, 40], precision: 0.01", -40, -40},
		{"range: [-40, 40], precision: 0.01", 40, 40},
		{"range: [-40, 40], precision: 0.01", 0.0712, 0.07},
		{"range: [-40, 40], precision: 0.3", 40, 133 * 0.3},
		{"range: [10, 20], precision: 0.1", 14.26, 14.3},
		{"range: [10, 20], precision: 0.1", 0, 10},
		{"range: [10, 20], precision: 0.1", 1e300, 20},
		{"range: [-20, -10], precision: 0.1", -14.26, -14.3},
		{"range: [-20, -10], precision: 0.1", 0, -10},
		{"range: [-20, -10], precision: 0.1", -21, -20},
		{"precision: 1", 2.5, 3},
		{"precision: 1", -2.5, -3},
		{"precision: 1", 0.49999999999999994, 0},
		{"precision: 1", 1<<52 + 1, 1<<52 + 1},
		{"precision: 1", 1e300, 1 << 62},
		{"bits: 16", 1e9, 65504},
		{"bits: 16", 1.0001, 1},
		{"bits: 32", -1e300, -math.MaxFloat32},
		{"bits: 64", 0.1, 0.1},
	} {
		if got := thing(t, "v: {type: float, "+c.options+"}").through(value.Float(c.given)).Float(); got != c.want {
			t.Errorf("%s: %v became %v, want %v", c.options, c.given, got, c.want)
		}
	}
}

func TestAStepIsTheRoundedQuotientEvenAtHalves(t *testing.T) {
	r := thing(t, "v: {type: float, precision: 0.01}")
	for n := -3000.0; n < 3000; n++ {
		half := (n + 0.5) * 0.01
		for _, x := range []float64{math.Nextafter(half, -1e9), half, math.Nextafter(half, 1e9)} {
			if got, want := r.hold(0, value.Float(x)).State.Words[0], int64(math.Round(x/0.01)); got != want {
				t.Fatalf("%v is step %d, want %d", x, got, want)
			}
		}
	}
}

func TestWholeTurnsShareOneCode(t *testing.T) {
	r := thing(t, "v: {type: angle, bits: 10, default: 90}")
	for _, degrees := range []float64{0, 360, -360, 720, 359.99, math.Ldexp(360, 70)} {
		if got := r.through(value.Float(degrees)); !value.Equal(got, value.Float(0)) {
			t.Errorf("%v became %v", degrees, got.Float())
		}
	}
	if got := r.through(value.Float(-90)).Float(); got != 270 {
		t.Errorf("-90 became %v", got)
	}
	if warnings := r.ctx.Warnings(); len(warnings) > 0 {
		t.Errorf("wrapping warned: %v", warnings)
	}
}

func TestAnAlteredValueIsCountedUnderItsName(t *testing.T) {
	const speed = "{type: float, range: [0, 9], precision: 1, default: 3}"
	for _, c := range []struct {
		typ, given, want, name string
		cause                  trace.Cause
	}{
		{speed, `"NaN"`, "3", "Thing.v", trace.NotFinite},
		{speed, `"Infinity"`, "9", "Thing.v", trace.Clamped},
		{speed, `-0.6`, "0", "Thing.v", trace.Clamped},
		{"{type: float, precision: 1}", `"-Infinity"`, "0", "Thing.v", trace.NotFinite},
		{"{type: float, default: 2}", `"Infinity"`, "2", "Thing.v", trace.NotFinite},
		{"angle", `"Infinity"`, "0", "Thing.v", trace.NotFinite},
		{"Position", `[1, "NaN", "NaN"]`, "[1,0,0]", "Thing.v", trace.NotFinite},
		{"quat", `[0, 0, 0, 0]`, "[0,0,0,1]", "Thing.v", trace.NotFinite},
		{"normal", `[1, "NaN", 0]`, "[0,0,1]", "Thing.v", trace.NotFinite},
		{"Heal", `{"amount": 8}`, `{"amount":7}`, "Thing.v.amount", trace.Clamped},
		{"{type: oneof, of: [Heal]}", `{"Heal": {"amount": -1}}`, `{"Heal":{"amount":0}}`, "Thing.v.Heal.amount", trace.Clamped},
		{"{type: string, max: 4}", `"ab語"`, `"ab"`, "Thing.v", trace.Truncated},
		{"{type: array, max: 2, of: int}", `[1, 2, 3]`, "[1,2]", "Thing.v", trace.Truncated},
		{"{type: map, max: 2, key: int, of: int}", `{"9": 1, "-4": 2, "5": 3}`, `{"-4":2,"5":3}`, "Thing.v", trace.Truncated},
	} {
		r := thing(t, "v: "+c.typ)
		r.parse(0, `{"v": `+c.given+`}`)
		got, _ := r.send(r.parse(0, `{"v": `+c.given+`}`), nil, nil)
		if r.json(0, got) != c.want {
			t.Errorf("%s: %s became %s, want %s", c.typ, c.given, r.json(0, got), c.want)
		}
		if w := r.ctx.Warnings(); len(w) != 1 || w[0].Name != c.name || w[0].Cause != c.cause || w[0].Count != 2 {
			t.Errorf("%s: %s gave the warnings %+v", c.typ, c.given, w)
		}
	}
}

func TestAChangeSmallerThanAStepIsNoChange(t *testing.T) {
	r := thing(t, "a: Position, b: {type: array, of: Position}, c: float")
	h, changed := r.hold(0, vec(1.1), value.List(vec(2.1)), vec(0)), state.NewFieldSet(3)
	if r.Quantize(r.ctx, []value.Value{vec(1.4), value.List(vec(1.6)), vec(math.Copysign(0, -1))}, h.State, changed) {
		t.Errorf("fields %b changed", changed[0])
	}
	if !r.Quantize(r.ctx, []value.Value{vec(1.4), value.List(vec(1.4)), vec(0)}, h.State, changed) || changed[0] != 0b010 {
		t.Errorf("fields %b changed, want only the second", changed[0])
	}
}

func TestSteadyMotionCostsLittle(t *testing.T) {
	spin := func(degrees float64) value.Value {
		sin, cos := math.Sincos(degrees * math.Pi / 360)
		return vec(0, 0, sin, cos)
	}
	for _, c := range []struct {
		typ  string
		at   func(tick float64) value.Value
		most unit.Bits
	}{
		{"type: Position", func(n float64) value.Value { return vec(3*n, -2*n, 7) }, 3},
		{"type: angle, bits: 8", func(n float64) value.Value { return vec(45 * n) }, 1},
		{"type: quat", func(n float64) value.Value { return spin(2 * n) }, 14}, // through two changes of the largest
	} {
		r := thing(t, "v: {"+c.typ+", predict: linear, code: 0}")
		at := func(tick unit.Tick) *state.Held { return r.hold(tick, c.at(float64(tick))) }
		for tick := unit.Tick(5); tick < 200; tick++ {
			if _, w := r.send(at(tick), at(tick-3), at(tick-5)); w.Len() > c.most {
				t.Fatalf("%s: %d bits at tick %d", c.typ, w.Len(), tick)
			}
		}
	}
}

func TestDistanceIsThatOfTheWorstPartThatWasMeantToArrive(t *testing.T) {
	for _, c := range []struct {
		typ, a, b string
		want      float64
	}{
		{"Position", "[0, 0, 0]", "[3, 4, 0]", 5},
		{"rotator", "[359, 0, 10]", "[2, 0, 9]", 3},
		{"normal", "[2, 0, 0]", "[0, 1, 0]", 90},
		{"quat", "[0, 0, 1, 1]", "[0, 0, 0, -1]", 90},
		{"float", `"NaN"`, "0", 0},
		{"{type: map, key: string, of: float}", `{"a": 1, "b": 9}`, `{"b": 7, "c": 0}`, 2},
		{"{type: array, of: Shot}", `[{"start": [1, 0, 0], "impact": [9, 9, 9]}]`, `[{}]`, 1},
		{"{type: oneof, of: [Heal]}", `{"Heal": {"amount": 9}}`, `{"Heal": {"amount": 7}}`, 2},
	} {
		r := thing(t, "v: "+c.typ)
		typ := r.Model.Fields[0].Type
		a, errA := jsonvalue.Parse([]byte(c.a), typ, r.names())
		b, errB := jsonvalue.Parse([]byte(c.b), typ, r.names())
		if got := state.Distance(typ, a, b); errA != nil || errB != nil || math.Abs(got-c.want) > 1e-9 {
			t.Errorf("%s from %s: %g, want %g (%v, %v)", c.a, c.b, got, c.want, errA, errB)
		}
	}
}
