package compare

import (
	"fmt"
	"slices"

	"github.com/repwright/repwright/internal/design/model"
)

// widenings lists, for each kind, the others that can load what it saved.
var widenings = map[model.Kind][]model.Kind{
	model.Int:       {model.Float, model.Angle},
	model.Float:     {model.Angle},
	model.Angle:     {model.Float},
	model.Vec2:      {model.Vec3},
	model.Vec3:      {model.Normal},
	model.Normal:    {model.Vec3},
	model.String:    {model.Bytes},
	model.Bytes:     {model.String},
	model.EnumKind:  {model.String, model.Flags},
	model.ClassKind: {model.String},
}

// audit follows what the old design saves into the new one, which finds everything by name.
type audit struct {
	old, now *model.Design
	losses   []string
	done     map[[2]string]bool // pairs of structs
}

// SaveLosses returns what an archive written under old would lose when it is read under now. It is never nil.
func SaveLosses(old, now *model.Design) []string {
	a := audit{old: old, now: now, losses: []string{}, done: map[[2]string]bool{}}
	classes := map[string]*model.Class{}
	for _, class := range now.Classes {
		classes[class.Name] = class
	}
	for _, class := range old.Classes {
		if heir := classes[class.Name]; heir != nil {
			a.fields(class.Name, class.Fields, heir.Fields)
		} else if slices.ContainsFunc(class.Fields, func(f *model.Field) bool { return f.Save }) {
			a.lose(class.Name, "the class is gone, and its objects with it")
		}
	}
	return a.losses
}

func (a *audit) lose(path, format string, args ...any) {
	a.losses = append(a.losses, path+": "+fmt.Sprintf(format, args...))
}

func (a *audit) fields(owner string, old, now []*model.Field) {
	saved := map[string]*model.Field{}
	for _, f := range old {
		if f.Save {
			saved[f.Name] = f
		}
	}
	for _, f := range now {
		for _, name := range slices.Concat([]string{f.Name}, f.Was) {
			if before := saved[name]; before != nil && f.Save {
				delete(saved, name)
				a.value(owner+"."+name, before.Type, f.Type)
				break
			}
		}
	}
	for _, f := range old {
		if saved[f.Name] != nil {
			a.lose(owner+"."+f.Name, "no saved field has this name now; if it was renamed, add `was: %s`", f.Name)
		}
	}
}

func (a *audit) value(path string, old, now *model.Type) {
	if old.Kind != now.Kind && !slices.Contains(widenings[old.Kind], now.Kind) {
		a.lose(path, "a saved %s cannot be loaded as %s", old.Kind, now.Kind)
		return
	}
	switch now.Kind {
	case model.EnumKind, model.Flags:
		a.enum(path, old.Enum, now.Enum)
	case model.Array, model.Map:
		if now.Fixed && now.Max < old.Max {
			a.lose(path, "items beyond the first %d no longer fit", now.Max)
		}
		if now.Key != nil {
			a.value(path, old.Key, now.Key)
		}
		a.value(path, old.Elem, now.Elem)
	case model.StructKind:
		a.structs(old.Struct, now.Struct)
	case model.OneOf:
		a.options(path, old.Options, now.Options)
	case model.Ref, model.ClassKind:
		a.classes(path, old.Base, now.Base)
	case model.Custom:
		if old.Serializer.Name != now.Serializer.Name {
			a.lose(path, "it was saved by serializer %q, not %q", old.Serializer.Name, now.Serializer.Name)
		} else if old.Serializer.Like != nil && now.Serializer.Like != nil {
			a.value(path, old.Serializer.Like, now.Serializer.Like)
		}
	default:
	}
}

func (a *audit) enum(path string, old, now *model.Enum) {
	known := map[string]bool{}
	for _, name := range now.Values {
		known[name] = true
	}
	for _, name := range old.Values {
		if !known[name] {
			a.lose(path, "%q is no longer a value of %s", name, now.Name)
		}
	}
}

func (a *audit) structs(old, now *model.Struct) {
	if pair := [2]string{old.Name, now.Name}; !a.done[pair] {
		a.done[pair] = true
		a.fields(old.Name, old.Fields, now.Fields)
	}
}

func (a *audit) options(path string, old, now []*model.Struct) {
	for _, option := range old {
		if i := slices.IndexFunc(now, func(s *model.Struct) bool { return s.Name == option.Name }); i >= 0 {
			a.structs(option, now[i])
		} else {
			a.lose(path, "%s is no longer an option", option.Name)
		}
	}
}

// classes checks that a ref or a class can still hold all that it could.
func (a *audit) classes(path string, old, now *model.Class) {
	for _, class := range a.old.Classes {
		if !class.Is(old) {
			continue
		}
		if heir := a.now.Class(class.Name); heir == nil || !heir.Is(now) {
			a.lose(path, "it can no longer hold a %s", class.Name)
		}
	}
}
