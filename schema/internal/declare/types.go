package declare

import (
	"slices"

	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/schema/internal/literal"
	"github.com/repwright/repwright/schema/internal/read"
)

// displacedBy says which option, given where a type is used, cancels one of the type that it forwards to.
var displacedBy = map[string]string{"precision": "bits", "range": "bits", "bits": "precision", "max": "length", "length": "max"}

// typeOf reads `type` and its options. It also returns the options in effect, for those who forward to it.
func (l *loader) typeOf(s read.Settings, what string) (*model.Type, read.Settings) {
	n := s.Need("type", what)
	if n == nil {
		return read.Broken, s
	}
	name, ok := l.Text(n, "type")
	kind, isBuiltIn := keys.BuiltIn(name)
	decl := l.types[name]
	switch {
	case !ok:
		return read.Broken, s
	case isBuiltIn && (decl == nil || decl.alias != nil && decl.progress == underway): // as in angle: {type: angle, bits: 8}
		return l.build(&model.Type{Kind: kind.Kind}, s), s
	case decl == nil:
		l.unknownType(n, "type", keys.BuiltInNames())
		return read.Broken, s
	}
	decl.used = true
	base := l.resolve(decl, n)
	overrides := slices.ContainsFunc(s.Pairs, func(p read.Setting) bool { return keys.IsTypeOption(p.Name) })
	if base == read.Broken || !overrides {
		return base, decl.options
	}
	merged := s.Over(decl.options, func(key string) bool { return s.Raw(displacedBy[key]).IsNull() })
	return l.build(&model.Type{Kind: base.Kind, Alias: base.Alias, Enum: base.Enum, Struct: base.Struct}, merged), merged
}

// innerType reads the type under a key such as `of`. Each is read once, however often its holder is used.
func (l *loader) innerType(n *read.Node, key string) *model.Type {
	if n == nil {
		return read.Broken
	}
	if l.inner[n] == nil {
		l.inner[n], _ = l.typeOf(l.Settings(n, keys.Type), "`"+key+"`")
	}
	return l.inner[n]
}

// build fills t, whose kind is set, from its options.
func (l *loader) build(t *model.Type, s read.Settings) *model.Type {
	s = s.As(t.Kind.String(), "type "+t.Kind.String())
	if !l.readOptions(t, s) || l.complete(t, s.Node) == read.Broken {
		return read.Broken
	}
	l.readCoding(t, s)
	t.Tolerance = s.Number("tolerance")
	n := s.Value("default")
	if n != nil || s.Has("default") && (t.Kind == model.OneOf || t.Kind == model.ClassKind) {
		written := l.values.Parse(s.Raw("default"), t, "default").Value
		t.Default, t.OwnDefault = literal.Fit(t, written), true
		if !value.Equal(written, t.Default) {
			l.WarnAt(read.At(n), "the default is out of range for its type, so the nearest legal value is used")
		}
	}
	return t
}

// readOptions reads what is particular to t's kind, and reports whether the type is usable.
func (l *loader) readOptions(t *model.Type, s read.Settings) bool {
	switch t.Kind {
	case model.Int:
		l.readIntRange(t, s)
	case model.Float, model.Vec2, model.Vec3:
		l.readFloat(t, s)
	case model.Angle, model.Rotator, model.Normal, model.Quat:
		t.Bits = s.Int("bits")
	case model.String, model.Bytes:
		t.Max = s.Int("max")
	case model.Flags:
		return l.readFlags(t, s)
	case model.Array, model.Map:
		return l.readContainer(t, s)
	case model.OneOf:
		return l.readOneOf(t, s)
	case model.Ref, model.ClassKind:
		n := s.Value("of")
		if n != nil {
			t.Base = l.classNamed(n, "of")
		}
	case model.Custom:
		return l.readCustom(t, s)
	case model.Bool, model.EnumKind, model.StructKind:
	}
	return true
}

func (l *loader) readFlags(t *model.Type, s read.Settings) bool {
	n := s.Need("of", "type flags")
	if n == nil {
		return false
	}
	of := l.declared(n, "of", model.EnumKind)
	if of == nil {
		return false
	}
	t.Enum = of.Enum
	if len(t.Enum.Values) > value.MaxFlags {
		l.Errorf(n, "enum %s has %d values; the limit for flags is %d", t.Enum.Name, len(t.Enum.Values), value.MaxFlags)
		return false
	}
	return true
}

func (l *loader) readContainer(t *model.Type, s read.Settings) bool {
	what := "type " + t.Kind.String()
	t.Elem = l.innerType(s.Need("of", what), "of")
	t.Max = s.Int("max")
	if t.Kind == model.Map {
		t.Key = l.innerType(s.Need("key", what), "key")
		if !keys.Kinds[t.Key.Kind].MapKey {
			l.Errorf(s.Raw("key"), "a map's key cannot be of type %s: use an int, a bool, an enum, a string, bytes, a ref or a class", t.Key.Kind)
			return false
		}
	} else if length := s.OptionalInt("length"); length != nil {
		t.Max, t.Fixed = *length, true
		if s.Value("max") != nil {
			l.Errorf(s.Key("length"), "an array has either `max` or a fixed `length`, not both")
		}
	}
	return t.Elem != read.Broken && t.Key != read.Broken
}

func (l *loader) readOneOf(t *model.Type, s read.Settings) bool {
	n := s.Need("of", "type oneof")
	names := l.OneOrMore(n, "of", limit.Calls)
	if n != nil && len(names) == 0 {
		l.Errorf(n, "a oneof needs at least one struct")
	}
	for _, name := range names {
		option := l.structNamed(name, "of")
		switch {
		case option == nil:
		case slices.Contains(t.Options, option):
			l.Errorf(name, "struct %s is in this oneof twice", option.Name)
		default:
			t.Options = append(t.Options, option)
		}
	}
	return len(names) > 0 && len(t.Options) == len(names)
}
