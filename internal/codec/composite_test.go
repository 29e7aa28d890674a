package codec_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/schema"
)

func TestAShotSendsOnlyWhatTheReceiverCannotWorkOut(t *testing.T) {
	r := thing(t, "v: Shot")
	for _, c := range []struct {
		given, want string
		bits        unit.Bits
	}{
		{`"hit": false, "impact": [9, 9, "NaN"]`, `"hit":false,"impact":[0,0,0],"distance":5`, 35},
		{`"hit": true, "impact": [3.2, 4, 0]`, `"hit":true,"impact":[3,4,0],"distance":0`, 35},
		{`"hit": true, "impact": [3, 4, 12], "distance": 1`, `"hit":true,"impact":[3,4,12],"distance":12`, 68},
	} {
		got, w := r.send(r.parse(0, `{"v": {"start": [3, 4, 0], `+c.given+`}}`), nil, nil)
		if want := `{"start":[3,4,0],` + c.want + `}`; r.json(0, got) != want || w.Spans()[1].Bits != c.bits {
			t.Errorf("%s became %s in %d bits", c.given, r.json(0, got), w.Spans()[1].Bits)
		}
	}
	if warnings := r.ctx.Warnings(); len(warnings) > 0 {
		t.Errorf("a member that was not sent warned: %v", warnings)
	}
	r.parse(0, `{"v": {"hit": true, "impact": [5000, 0, 0]}}`)
	if w := r.ctx.Warnings(); len(w) != 1 || w[0].Name != "Thing.v.impact" || w[0].Count != 1 {
		t.Errorf("a member that was sent gave the warnings %v", w)
	}
}

func TestAnIfIsFreeOnlyAsIntegerLogicOnWhatWasRead(t *testing.T) {
	for condition, free := range map[string]bool{
		"on": true, "n > 2 && team == Team.red": true, "heal.amount % 2 == 0": true, "exact > 1": true,
		"x > 0": false, "n / 2 > 1": false, "later": false, "v": false, "mine": false, "rounded > 1": false,
		"derived": false, "ahead": false,
	} {
		r := thing(t, "v: S", `S: {fields: {on: bool, n: int, team: Team, heal: Heal, x: float,
    mine: {type: bool, replicate: false}, derived: {type: bool, derive: "x > 0"},
    exact: {type: int, if: on, else: n + 1}, rounded: {type: int, if: on, else: "x > 0 ? 1 : 2"},
    ahead: {type: bool, if: on, else: later}, v: {type: bool, if: "`+condition+`"}, later: bool}}`)
		costsBit := slices.ContainsFunc(r.coder.FieldCost(0).Parts, func(c wire1.Cost) bool { return c.Name == "if v" })
		if costsBit == free {
			t.Errorf("`if: %s` costs a bit: %t", condition, costsBit)
		}
	}
}

func TestLocalAndDerivedValuesStayOffTheWire(t *testing.T) {
	r := thing(t, `half: {type: float, derive: twice / 4}, twice: {type: int, derive: v.n * 2}, v: S,
    root: {type: float, derive: sqrt(-v.n), default: 7}, secret: {type: int, replicate: false}`,
		"S: {fields: {n: {type: int, range: [0, 7]}, cache: {type: int, replicate: false, default: 9}}}")
	got, w := r.send(r.parse(0, `{"v": {"n": 5, "cache": 1234}, "secret": 99}`), nil, nil)
	if w.Len() != 1+3 || r.json(2, got) != `{"n":5,"cache":9}` || r.json(4, got) != "0" {
		t.Errorf("%d bits gave %s and %s", w.Len(), r.json(2, got), r.json(4, got))
	}
	fields := make([]value.Value, 5)
	fields[2] = r.Dequantize(r.ctx, 2, got.State)
	if r.Derive(r.ctx, fields); fields[0].Float() != 2.5 || fields[3].Float() != 7 {
		t.Errorf("derived %v and %v", fields[0].Float(), fields[3].Float())
	}
}

func TestEachOfManyNestedValuesChangesAlone(t *testing.T) {
	l := compile(t, `
format: 1
structs:
  A: {fields: {a: int}}
  B: {extends: A, fields: {b: A}}
  C: {extends: B, fields: {c: B}}
  D: {extends: C, fields: {d: C}}
classes:
  W: {fields: {w: D}}
  X: {extends: W, fields: {x: D}}
  Y: {extends: X, fields: {y: D}}
  Z: {extends: Y, fields: {z: D}}`)
	r := rigOf(t, l, 3)
	if r.Words != 32 {
		t.Fatalf("%d values, want 32", r.Words)
	}
	for word := range r.Words {
		base, now := r.parse(0, `{"w": {}, "x": {}, "y": {}, "z": {}}`), r.parse(1, `{"w": {}, "x": {}, "y": {}, "z": {}}`)
		now.State.Words[word] = 1
		if _, w := r.send(now, base, nil); w.Len() > 4+4+3+2+5 {
			t.Errorf("value %d took %d bits", word, w.Len())
		}
	}
}

func TestOneChangeAmongThousandsOfFieldsIsCheap(t *testing.T) {
	var fields []string
	for i := range 3000 {
		fields = append(fields, fmt.Sprintf("f%d: bool", i))
	}
	r := thing(t, strings.Join(fields, ", "))
	values := make([]value.Value, len(fields))
	base := r.hold(0, values...)
	values[2999] = value.Bool(true)
	if _, w := r.send(r.hold(1, values...), base, nil); w.Len() > 20 {
		t.Errorf("%d bits", w.Len())
	}
}

func TestAListSendsOnlyWhatChanged(t *testing.T) {
	numbers := func(from, to int) (items []value.Value) {
		for i := from; i < to; i++ {
			items = append(items, value.Int(int64(i*7919%65536)))
		}
		return items
	}
	thinned := slices.DeleteFunc(numbers(0, 1000), func(v value.Value) bool { return v.Int()%50 == 0 })
	for name, c := range map[string]struct {
		items []value.Value
		most  unit.Bits
	}{
		"first removed":   {numbers(1, 1000), 24},
		"last removed":    {numbers(0, 999), 20},
		"one appended":    {numbers(0, 1001), 56},
		"a queue moves":   {numbers(3, 1002), 80},
		"one altered":     {slices.Replace(numbers(0, 1000), 500, 501, value.Int(500*7919%65536+1)), 40},
		"one moved":       {slices.Concat(numbers(700, 701), numbers(0, 700), numbers(701, 1000)), 56},
		"scattered drops": {thinned, 20 * unit.Bits(1000-len(thinned))},
		"half dropped":    {slices.Concat(numbers(500, 1000), numbers(2000, 2001)), 80},
		"all new":         {numbers(5000, 6000), 1 + 11 + 16*1000},
		"emptied":         {nil, 12},
	} {
		r := thing(t, "v: {type: array, max: 2000, of: {type: int, range: [0, 65535]}}")
		if _, w := r.send(r.hold(1, value.List(c.items...)), r.hold(0, value.List(numbers(0, 1000)...)), nil); w.Len() > c.most {
			t.Errorf("%s: %d bits, want at most %d", name, w.Len(), c.most)
		}
	}
}

func TestAMapIsTheSameInAnyOrderAndPatchesByKey(t *testing.T) {
	r := thing(t, "v: {type: map, key: string, of: Position}")
	base := r.parse(0, `{"v": {"ann": [1, 1, 1], "bob": [2, 2, 2], "cy": [3, 3, 3]}}`)
	if !r.Equal(0, base.State, r.parse(0, `{"v": {"cy": [3, 3, 3], "ann": [1, 1, 1], "bob": [2, 2, 2]}}`).State) {
		t.Error("the order of the keys mattered")
	}
	_, w := r.send(r.parse(1, `{"v": {"cy": [3, 3, 4], "bob": [2, 2, 2]}}`), base, nil)
	if slices.ContainsFunc(w.Spans(), func(s trace.Span) bool { return s.Label.Name == "key" }) {
		t.Error("a key was sent again")
	}
}

func TestSpansNestDownToAxes(t *testing.T) {
	r := thing(t, "v: Shot")
	_, w := r.send(r.parse(0, `{"v": {"start": [3, 4, 5]}}`), nil, nil)
	var got []string
	for _, s := range w.Spans() {
		got = append(got, fmt.Sprint(s.Depth, " ", s.Label.Name, " ", s.Bits))
	}
	want := []string{"0 masks 1", "0 Thing.v 35", "1 start 33", "2 x 11", "2 y 11", "2 z 11", "1 hit 1", "1 if impact 1"}
	if !slices.Equal(got, want) || w.Spans()[4].Value.Float() != 4 {
		t.Errorf("got %q, with y = %v", got, w.Spans()[4].Value.Float())
	}
}

func TestReadersRefuseWhatNoWriterMakes(t *testing.T) {
	// Each stream starts with a 1: the field is not at its default.
	for _, c := range []struct{ typ, data, want string }{
		{"{type: int, range: [0, 100]}", "\xff", "Thing.v: a value is out of range"},
		{"Team", "\x07", "out of range"},
		{"{type: quat, bits: 2}", "\xff\xff", "out of range"},
		{"{type: float, bits: 16}", "\x01\xf8\x00", "not finite"},
		{"{type: string, max: 100}", "\x03\xff", "not UTF-8"},
		{"{type: string, max: 100}", "\xff", "longer than its max"},
		{"{type: array, max: 100, of: bool}", "\xff", "longer than its max"},
		{"{type: array, max: 65535, of: Position}", "\xff\xff\x01", "ends too early"},
		{"{type: map, max: 100, key: bool, of: bool}", "\x05\x05", "out of order"},
		{"{type: oneof, of: [Heal, Shot]}", "\x07", "no option"},
	} {
		r := thing(t, "v: "+c.typ)
		if _, reader := r.read([]byte(c.data), r.hold(0, value.Value{}), nil, nil); !strings.Contains(fmt.Sprint(reader.Err()), c.want) {
			t.Errorf("%s: got %v, want %q", c.typ, reader.Err(), c.want)
		}
	}
}

func TestLikeStandsInForAMissingSerializer(t *testing.T) {
	r := thing(t, "a: bool, v: {type: array, of: {type: custom, serializer: mine, like: Heal}}")
	if got := r.layout.StandIns(); !slices.Equal(got, []string{"Thing.v"}) || !r.coder.Cost().Estimate || r.coder.FieldCost(0).Estimate {
		t.Errorf("the stand-ins are %v", got)
	}
	s, err := schema.Parse("test.yaml", []byte("{format: 1, classes: {A: {fields: {v: {type: custom, serializer: mine}}}}}"))
	if err != nil {
		t.Fatal(err)
	}
	if _, err = state.Compile(model.Of(s), state.Options{}); !strings.Contains(fmt.Sprint(err), `A.v: serializer "mine" is not registered`) {
		t.Errorf("with no stand-in: %v", err)
	}
}

func TestTheServerCanSeeLocalMembersAtAnyDepth(t *testing.T) {
	r := thing(t, "v: {type: map, key: string, of: {type: array, of: {type: oneof, of: [Heal, S]}}}, shot: Shot",
		"S: {fields: {x: {type: float, precision: 1}, open: {type: bool, replicate: false}}}")
	typ := r.Model.Fields[0].Type
	game, err := jsonvalue.Parse([]byte(`{"b": [null, {"S": {"x": 1.2, "open": true}}], "a": [{"S": {}}]}`), typ, r.names())
	if err != nil {
		t.Fatal(err)
	}
	seen := state.WithLocals(typ, r.Dequantize(r.ctx, 0, r.hold(0, game, value.Value{}).State), game)
	const want = `{"a":[{"S":{"x":0,"open":false}}],"b":[null,{"S":{"x":1,"open":true}}]}`
	if got := string(jsonvalue.Append(nil, typ, seen, r.names())); got != want {
		t.Errorf("got %s", got)
	}
	if !state.HasLocals(typ) || state.HasLocals(r.Model.Fields[1].Type) {
		t.Error("HasLocals is wrong")
	}
}
