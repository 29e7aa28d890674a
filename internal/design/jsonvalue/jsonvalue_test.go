package jsonvalue_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/test/testgen"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/schema"
)

func load(t testing.TB, text string) jsonvalue.Names {
	t.Helper()
	s, err := schema.Parse("test.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return jsonvalue.Names{
		Design: model.Of(s),
		Object: func(id unit.ObjectID) string { return map[unit.ObjectID]string{1: "hero"}[id] },
		Find:   func(name string) (unit.ObjectID, bool) { return 1, name == "hero" },
	}
}

func everything(t testing.TB) (*model.Type, jsonvalue.Names) {
	n := load(t, `
format: 1
enums: {Team: [red, blue]}
structs:
  Heal: {fields: {amount: {type: int, default: 5}}}
  All:
    fields: {health: {type: int, range: [0, 9]}, big: int, x: float, at: vec2, team: Team, teams: {type: flags, of: Team},
      name: string, raw: bytes, list: {type: array, of: Heal}, map: {type: map, key: int, of: bool},
      act: {type: oneof, of: [Heal]}, target: ref, kind: {type: class, of: B}}
classes: {A: {}, B: {}}`)
	return &model.Type{Kind: model.StructKind, Struct: n.Design.Struct("All")}, n
}

const sample = `{"health":7,"big":-9223372036854775808,"x":1e-07,"at":[0.07,"NaN"],"team":"blue","teams":["red","blue"],` +
	`"name":"\"é\u001b\n","raw":"AP8=","list":[{"amount":1}],"map":{"-3":true},"act":{"Heal":{"amount":5}},"target":"hero","kind":"B"}`

func TestEveryKindKeepsItsForm(t *testing.T) {
	typ, n := everything(t)
	v, err := jsonvalue.Parse([]byte(sample), typ, n)
	if got := string(jsonvalue.Append(nil, typ, v, n)); err != nil || got != sample {
		t.Errorf("got %s, %v", got, err)
	}
	if got := jsonvalue.Brief(typ, v, n); !strings.HasPrefix(got, "{health: 7, big: -9223372036854775808, x: 1e-07, at: [0.07, NaN], team: blue") || len(got) > 96 {
		t.Errorf("in brief: %s", got)
	}
}

func TestLooseButClearValuesAreRead(t *testing.T) {
	typ, n := everything(t)
	for given, want := range map[string]string{
		`"health": 2e0`: `"health":2,`, `"health": 1e30`: `"health":9223372036854775807,`, `"x": ".inf"`: `"x":"Infinity"`,
		`"raw": "AP8"`: `"raw":"AP8="`, `"list": [{}]`: `"list":[{"amount":5}]`, `"target": 12`: `"target":12`,
	} {
		v, err := jsonvalue.Parse([]byte("{"+given+"}"), typ, n)
		if got := string(jsonvalue.Append(nil, typ, v, n)); err != nil || !strings.Contains(got, want) {
			t.Errorf("%s gave %s, %v", given, got, err)
		}
	}
}

func TestAWrongValueNamesItsPlaceAndCause(t *testing.T) {
	typ, n := everything(t)
	for given, want := range map[string]string{
		`{"helth": 1}`:                    `"helth" is not a member of All; did you mean "health"?`,
		`{"health": 1.5}`:                 "health: want a whole number, not 1.5",
		`{"health": "7"}`:                 `health: want a whole number, not "7"`,
		`{"big": 9223372036854775808}`:    "big: 9223372036854775808 does not fit in 64 bits",
		`{"big": -9223372036854775809}`:   "does not fit in 64 bits",
		`{"at": [1, 2, 3]}`:               "at: want 2 numbers, not 3",
		`{"list": [{}, {"amount": [1]}]}`: "list[1].amount: want a whole number, not a list",
		`{"team": "bleu"}`:                `did you mean "blue"?`,
		`{"raw": "*"}`:                    "want base64",
		`{"act": {}}`:                     "act: want null, or one of Heal",
		`{"target": "nobody"}`:            `there is no object "nobody"`,
		`{"kind": "A"}`:                   "A does not extend B",
		`{"x": 1, "x": 2}`:                `"x" is given twice`,
		`{"x": 1`:                         "ends too early",
		`{x: 1}`:                          "not JSON",
		`{"team": blue}`:                  "double quotes",
		`{} {}`:                           "more after the value",
		``:                                "ends too early",
	} {
		if _, err := jsonvalue.Parse([]byte(given), typ, n); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %s", given, err, want)
		}
	}
}

func checkSurvives(t *testing.T, typ *model.Type, v value.Value, n jsonvalue.Names) {
	text := jsonvalue.Append(nil, typ, v, n)
	back, err := jsonvalue.Parse(text, typ, n)
	if again := jsonvalue.Append(nil, typ, back, n); err != nil || !json.Valid(text) || string(again) != string(text) {
		t.Fatalf("%s became %s, %v", text, again, err)
	}
}

func TestRandomValuesSurvive(t *testing.T) {
	for seed := range uint64(40) {
		g := testgen.New(seed)
		n := load(t, g.Design(testgen.Options{}))
		for _, class := range n.Design.Classes {
			for _, f := range class.Fields {
				checkSurvives(t, f.Type, g.Value(n.Design, f.Type), n)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	typ, n := everything(f)
	f.Add(sample)
	f.Add(`{"map": {"1": true, "1.0": false}, "act": null, "list": [[`)
	f.Fuzz(func(t *testing.T, src string) {
		if v, err := jsonvalue.Parse([]byte(src), typ, n); err == nil {
			checkSurvives(t, typ, v, n)
		}
	})
}
