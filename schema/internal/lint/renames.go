package lint

import (
	"slices"

	"github.com/repwright/repwright/internal/design/evolve"
	"github.com/repwright/repwright/internal/design/model"
)

// formerFields checks `was` on fields and members.
func (l *linter) formerFields(fields []*model.Field) {
	if !slices.ContainsFunc(fields, func(f *model.Field) bool { return len(f.Was) > 0 }) {
		return
	}
	var saved, sent []model.Decl
	for _, f := range fields {
		if f.Save {
			saved = append(saved, f.Decl)
		} else if f.Local {
			l.pointless(f.Pos, f.Name+" is not saved or sent", use{"was", len(f.Was) > 0})
		} else if l.design.Version == 0 {
			l.pointless(f.Pos, f.Name+" is not saved and the design has no `version`", use{"was", len(f.Was) > 0})
		}
		if !f.Local && l.design.Version != 0 {
			sent = append(sent, f.Decl)
		}
	}
	eachClash(saved, func(first, second model.Decl, name string) {
		l.WarnAt(second.Pos, "both %s and %s would load what an archive holds as %q", first.Name, second.Name, name)
	})
	l.formerNames("field", sent)
}

// formerDeclarations checks `was` on classes, structs and enum values.
func (l *linter) formerDeclarations() {
	l.formerNames("class", decls(l.design.Classes, func(c *model.Class) model.Decl { return c.Decl }))
	l.formerNames("struct", decls(l.design.Structs, func(s *model.Struct) model.Decl { return s.Decl }))
	for _, enum := range l.design.Enums {
		if len(enum.Former) > 0 {
			l.formerNames("value of "+enum.Name, decls(enum.Values, func(name string) model.Decl {
				return model.Decl{Name: name, Pos: enum.Pos, Was: enum.Former[name]}
			}))
		}
	}
}

func (l *linter) formerNames(what string, all []model.Decl) {
	eachClash(all, func(first, second model.Decl, name string) {
		l.WarnAt(second.Pos, "both %s and %s claim to be the %s named %q, and %[1]s comes first", first.Name, second.Name, what, name)
	})
}

// eachClash calls found for each former name of second that is also the name, or a former name, of first.
func eachClash(all []model.Decl, found func(first, second model.Decl, name string)) {
	if !slices.ContainsFunc(all, func(decl model.Decl) bool { return len(decl.Was) > 0 }) {
		return
	}
	names := evolve.NewNames(len(all), func(i int) (string, []string) { return all[i].Name, all[i].Was })
	for i, decl := range all {
		for _, name := range decl.Was {
			first, _ := names.Find(name)
			if first != i {
				found(all[first], decl, name)
			}
		}
	}
}

func decls[T any](list []T, declOf func(T) model.Decl) []model.Decl {
	all := make([]model.Decl, len(list))
	for i, item := range list {
		all[i] = declOf(item)
	}
	return all
}
