package pricing

import (
	"fmt"
	"iter"

	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/suggest"
)

// Types yields, in the design's order, every type that has a name: "Position", "Team", "Shot", "Shot.start",
// "Pawn.health", "Pawn.Fire" and "Pawn.Fire.shot".
func Types(d *model.Design) iter.Seq2[string, *model.Type] {
	return func(yield func(string, *model.Type) bool) {
		more := true
		add := func(name string, t *model.Type) { more = more && yield(name, t) }
		addFields := func(owner string, fields []*model.Field) {
			for _, f := range fields {
				add(owner+"."+f.Name, f.Type)
			}
		}
		for _, named := range d.Types {
			add(named.Name, named.Type)
		}
		for _, e := range d.Enums {
			add(e.Name, &model.Type{Kind: model.EnumKind, Enum: e})
		}
		for _, s := range d.Structs {
			add(s.Name, state.StructType(s))
			addFields(s.Name, s.Fields)
		}
		for _, class := range d.Classes {
			addFields(class.Name, class.Fields)
			for _, call := range class.Calls {
				add(class.Name+"."+call.Name, state.StructType(call.Args))
				addFields(class.Name+"."+call.Name, call.Args.Fields)
			}
		}
	}
}

// FindType returns the type of one of the names that Types yields.
func FindType(d *model.Design, name string) (*model.Type, error) {
	var known []string
	for candidate, t := range Types(d) {
		if candidate == name {
			return t, nil
		}
		known = append(known, candidate)
	}
	if d.Class(name) != nil {
		return nil, fmt.Errorf("%s is a class: name one of its fields, as %s.FIELD", name, name)
	}
	return nil, fmt.Errorf("the design has no type or struct %q%s", name, suggest.Hint(name, known))
}
