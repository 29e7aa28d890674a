package evolve_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/evolve"
	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/test/testgen"
	"github.com/repwright/repwright/schema"
)

func load(t *testing.T, text string) *model.Design {
	t.Helper()
	s, err := schema.Parse("test.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return model.Of(s)
}

func show(d *model.Design, t *model.Type, v value.Value) string {
	return string(jsonvalue.Append(nil, t, v, jsonvalue.Names{Design: d}))
}

const (
	newer = `format: 1
enums: {E: [mine, {name: frag, was: grenade}, rifle]}
structs:
  S: {fields: {extra: int, hp: {type: int, was: health}}}
  Blast: {was: Boom, fields: {size: int}}
  Fresh: {}
classes:
  Other: {}
  Medic: {extends: Hero}
  Hero: {was: Pawn}
  A: {fields: {f: %s}}`
	older = `format: 1
enums: {E: [rifle, grenade, knife]}
structs:
  S: {fields: {health: int, armor: {type: int, default: 5}, alive: {type: bool, derive: health > 0}}}
  Boom: {fields: {size: int}}
classes:
  Pawn: {}
  A: {fields: {f: %s}}`
)

func TestAValueReadsAsTheReadersType(t *testing.T) {
	for _, c := range []struct{ written, read, want, loss string }{
		{"int, default: 300", "int, range: [0, 100]", "100", "clamped"},
		{"int, range: [0, 9], default: 7", "float", "7", ""},
		{"float, default: 2.6", "int", "3", "rounded"},
		{"float, range: [0, 9], precision: 0.001, default: 1.234", "float, range: [0, 20.47], precision: 0.01", "1.234", ""},
		{"vec3, default: [99, -99, 1]", "vec3, range: [-1, 20.47], precision: 0.01", "[20.47,-1,1]", "clamped"},
		{"vec3, default: [1, 2, 3]", "vec2", "[1,2]", "z is dropped"},
		{"float, default: -90", "angle", "270", ""},
		{"bool, default: true", "string, default: x", `"x"`, "reads as its default"},
		{"string, default: aéb", "string, max: 2", `"a"`, "cut"},
		{"E, default: frag", "E", `"grenade"`, `"mine"`},
		{"E, default: mine", "E, default: knife", `"knife"`, `"mine"`},
		{"flags, of: E, default: [mine, frag]", "flags, of: E", `["grenade"]`, "leaves it out"},
		{"array, of: E, default: [rifle, mine, frag]", "array, of: E, max: 2", `["rifle","rifle"]`, "cut"},
		{"array, of: int, max: 2, default: [4]", "array, of: {type: int, default: 1}, length: 3", "[4,1,1]", ""},
		{"map, key: E, of: int, default: {mine: 1, frag: 2, rifle: 3}", "map, key: E, of: int", `{"rifle":3,"grenade":2}`, `"mine"`},
		{"S, default: {extra: 1, hp: 9}", "S", `{"health":9,"armor":5,"alive":true}`, "skips it"},
		{"oneof, of: [Fresh, Blast], default: {Blast: {size: 2}}", "oneof, of: [Boom]", `{"Boom":{"size":2}}`, "Fresh"},
		{"oneof, of: [Fresh, Blast], default: {Fresh: {}}", "oneof, of: [Boom]", "null", "Fresh"},
		{"class, default: Medic", "class", `"Pawn"`, "Medic reads as Pawn"},
		{"class, default: Other", "class", "null", "cannot hold a Other"},
		{"custom, serializer: s, like: int, default: 4", "custom, serializer: s, like: float", "4", ""},
		{"custom, serializer: s, version: 2, like: int, default: 4", "custom, serializer: s, like: int", "0", "serializer"},
	} {
		writer, reader := load(t, fmt.Sprintf(newer, "{type: "+c.written+"}")), load(t, fmt.Sprintf(older, "{type: "+c.read+"}"))
		class := evolve.Map(writer, reader, evolve.Options{}).Classes[writer.Class("A").Index]
		values := class.Fields.Convert([]value.Value{class.Writer.Fields[0].Type.Default})
		if got := show(reader, class.Reader.Fields[0].Type, values[0]); got != c.want {
			t.Errorf("%s as %s: got %s, want %s", c.written, c.read, got, c.want)
		}
		var losses string
		for _, loss := range evolve.Losses(writer, reader, evolve.Options{}) {
			if strings.Contains(loss.Path, ".") {
				losses += loss.Text + "\n"
			}
		}
		if !strings.Contains(losses, c.loss) || c.loss == "" && losses != "" {
			t.Errorf("%s as %s: the losses are %q, want %q", c.written, c.read, losses, c.loss)
		}
	}
}

func TestFormerNamesCountOnEitherSide(t *testing.T) {
	first := load(t, "format: 1\nclasses: {Pawn: {fields: {health: int}, calls: {Say: {to: server}, Hurt: {to: all}}}}")
	second := load(t, `format: 1
classes: {Hero: {was: Pawn, fields: {hp: {type: int, was: health}}, calls: {Ouch: {to: client, was: Hurt}, Chat: {to: server, was: Say}}}}`)
	third := load(t, `format: 1
classes: {Unit: {was: Pawn, fields: {life: {type: int, was: health}}, calls: {Talk: {to: server, was: Say}, Hit: {to: all, was: Hurt}}}}`)
	for _, writer := range []*model.Design{first, second, third} {
		for _, reader := range []*model.Design{first, second, third} {
			if losses := evolve.Losses(writer, reader, evolve.Options{}); losses != nil {
				t.Errorf("%s to %s loses %v", writer.Classes[0].Name, reader.Classes[0].Name, losses)
			}
		}
	}
	class := evolve.Map(second, first, evolve.Options{}).Classes[0]
	if class.Calls[0].Reader.Name != "Hurt" || class.Calls[1] != nil || class.Replies[0].Reader.Name != "Chat" || class.Replies[1] != nil {
		t.Errorf("the calls are %v, and the replies %v", class.Calls, class.Replies)
	}
}

func TestACaptureCarriesLocalFieldsAndClampsNothing(t *testing.T) {
	writer := load(t, "format: 1\nclient: {a: int, team: int}\nclasses: {A: {fields: {gold: {type: int, replicate: false}}}}")
	reader := load(t, "format: 1\nclient: {team: int}\nclasses: {A: {fields: {gold: {type: int, range: [0, 1]}}}}")
	m := evolve.Map(writer, reader, evolve.Options{Medium: evolve.Capture})
	gold, team := m.Classes[0].Fields.Links[0].Convert(value.Int(500)), m.Client.Convert([]value.Value{value.Int(1), value.Int(2)})[0]
	if gold.Int() != 500 || team.Int() != 2 {
		t.Errorf("gold is %d and team is %d", gold.Int(), team.Int())
	}
}

// Random designs reuse the names of classes and fields with unrelated types, so a pair of them tries every conversion.
func TestWhatRandomDesignsSendIsLegalForTheReaderAndUnchangedForThemselves(t *testing.T) {
	for seed := range uint64(150) {
		g := testgen.New(seed)
		text := g.Design(testgen.Options{Fields: 12})
		writer, twin, reader := load(t, text), load(t, text), load(t, g.Design(testgen.Options{Fields: 12}))
		layout, err := state.Compile(writer, state.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if losses := evolve.Losses(writer, twin, evolve.Options{}); losses != nil {
			t.Errorf("seed %d: a design loses %v to itself", seed, losses)
		}
		same, other := evolve.Map(writer, twin, evolve.Options{}), evolve.Map(writer, reader, evolve.Options{})
		for i, class := range layout.Classes {
			for j, f := range class.Model.Fields {
				if !f.Sent() {
					continue
				}
				sent := class.Fields[j].RoundTrip(new(state.Context), g.Value(writer, f.Type))
				if got := same.Classes[i].Fields.Links[j].Convert(sent); !value.Equal(got, sent) {
					t.Errorf("seed %d: %s becomes %s", seed, show(writer, f.Type, sent), show(twin, f.Type, got))
				}
				if link := other.Classes[i].Fields.Links[j]; link.Reader != nil {
					text := show(reader, link.Reader.Type, link.Convert(sent))
					if _, err := jsonvalue.Parse([]byte(text), link.Reader.Type, jsonvalue.Names{Design: reader}); err != nil {
						t.Errorf("seed %d: %s: %v", seed, text, err)
					}
				}
			}
		}
	}
}
