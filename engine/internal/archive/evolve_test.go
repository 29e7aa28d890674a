package archive_test

import (
	"fmt"
	"testing"

	"github.com/repwright/repwright/engine/internal/archive"
	"github.com/repwright/repwright/engine/internal/bind"
	"github.com/repwright/repwright/internal/design/evolve"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/schema"
)

// types has every kind, each with a default that serves as the saved value.
var types = []string{
	"bool, default: true", "int, default: 3", "int, default: -3", "int, range: [0, 0xffffffffffffffff], default: 1e19",
	"float, default: 1.5", "angle, default: 20",
	"vec2, default: [1, 2]", "vec3, default: [1, 2, 3]", "rotator, default: [4, 5, 6]", "normal, default: [0, 1, 0]",
	"quat, default: [0, 1, 0, 0]", "E, default: b", "F, default: c", "flags, of: E, default: [a, b]",
	"string, default: text", "bytes, default: AQID", "class, default: A", "ref", "S, default: {n: 2}",
	"array, of: float, length: 3, default: [7, 8, 9]", "array, of: int, default: [1, 2, 3, 4, 5]",
	"array, of: E, default: [b]", "array, of: string, default: [text]", "map, key: E, of: int, default: {b: 1}",
	"map, key: string, of: float, default: {text: 1}", "oneof, of: [S], default: {S: {n: 1}}",
}

func designWith(t *testing.T, fieldType string) *model.Design {
	t.Helper()
	s, err := schema.Parse("test.yaml", fmt.Appendf(nil, `format: 1
enums: {E: [a, b], F: [b, c]}
structs: {S: {fields: {n: int}}}
classes: {A: {fields: {f: {save: true, type: %s}}}}`, fieldType))
	if err != nil {
		t.Fatal(err)
	}
	return model.Of(s)
}

func TestAnArchiveLoadsAsDiffSaysForEveryChangeOfType(t *testing.T) {
	var designs []*model.Design
	for _, fieldType := range types {
		designs = append(designs, designWith(t, fieldType))
	}
	options := evolve.Options{Medium: evolve.Archive}
	for i, old := range designs {
		saved := []value.Value{old.Classes[0].Fields[0].Type.Default}
		w := archive.NewWriter(bind.Options{Design: old})
		if err := w.Add(1, 0, old.Classes[0], saved); err != nil {
			t.Fatal(err)
		}
		for j, now := range designs {
			r := archive.NewReader(bind.Options{Design: now}, func(unit.ObjectID) (unit.ObjectID, *model.Class) { return 0, nil })
			loaded, err := r.Fields(w.Objects[0], now.Classes[0])
			if err != nil {
				t.Fatal(err)
			}
			mapped := evolve.Map(old, now, options).Classes[0].Fields.Convert(saved)
			losses := evolve.Losses(old, now, options)
			switch {
			case losses == nil && r.Notes() != nil:
				t.Errorf("%s to %s: no loss is foretold, and loading notes %v", types[i], types[j], r.Notes())
			case r.Notes() == nil && !value.Equal(loaded[0], mapped[0]):
				t.Errorf("%s to %s loads, and not as foretold: %v", types[i], types[j], losses)
			}
		}
	}
}
