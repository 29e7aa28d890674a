package canon

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/text/yamldoc"
)

// typeOf spells a type out. Only an outermost type can have its default `predict` and `code` written: an
// inner one would then no longer take its holder's.
func (p Printer) typeOf(t *model.Type, outermost bool) (s Settings) {
	switch t.Kind {
	case model.EnumKind:
		s.text("type", t.Enum.Name)
	case model.StructKind:
		s.text("type", t.Struct.Name)
	case model.Bool, model.Int, model.Float, model.Vec2, model.Vec3, model.Angle, model.Rotator, model.Normal,
		model.Quat, model.Flags, model.String, model.Bytes, model.Array, model.Map, model.OneOf, model.Ref, model.ClassKind,
		model.Custom:
		s.add("type", t.Kind.String())
	}
	s.numbers(t)
	p.contents(&s, t)
	if t.OwnDefault || !t.Fixed && t.Kind != model.StructKind && t.Kind != model.Custom {
		s.add("default", p.value(t, t.Default))
	}
	coded := outermost && t.Kind.Components() > 0
	if coded || t.OwnPredict {
		s.add("predict", t.Predict.String())
	}
	if coded || t.OwnCodes {
		s.add("code", codes(t.Codes))
	}
	s.given("tolerance", t.Tolerance)
	return s
}

func (s *Settings) numbers(t *model.Type) {
	if t.IntRange != nil {
		s.add("range", t.IntRange.String())
	}
	pair := func(r model.Range) string { return listOf([]float64{r.Lo, r.Hi}, number) }
	distinct := len(slices.Compact(slices.Clone(t.Ranges)))
	if distinct == 1 {
		s.add("range", pair(t.Ranges[0]))
	} else if distinct > 1 {
		s.add("range", listOf(t.Ranges, pair))
	}
	s.given("precision", t.Precision)
	s.given("bits", float64(t.Bits))
}

func (p Printer) contents(s *Settings, t *model.Type) {
	if t.Key != nil {
		s.add("key", p.typeOf(t.Key, false).String())
	}
	switch {
	case t.Elem != nil:
		s.add("of", p.typeOf(t.Elem, false).String())
	case t.Kind == model.Flags:
		s.text("of", t.Enum.Name)
	case t.Kind == model.OneOf:
		s.add("of", listOf(t.Options, func(option *model.Struct) string { return yamldoc.Quote(option.Name) }))
	case t.Base != nil:
		s.text("of", t.Base.Name)
	case t.Kind == model.Custom:
		p.serializer(s, t.Serializer)
	}
	if t.Fixed {
		s.int("length", t.Max)
	} else {
		s.given("max", float64(t.Max))
	}
}

func (p Printer) serializer(s *Settings, custom *model.Serializer) {
	s.text("serializer", custom.Name)
	s.int("version", custom.Version)
	decoder := json.NewDecoder(bytes.NewReader(custom.Config))
	decoder.UseNumber()
	config := any(nil)
	if decoder.Decode(&config) == nil {
		s.add("config", plainData(config))
	}
	if custom.Like != nil {
		s.add("like", p.typeOf(custom.Like, false).String())
	}
}

// plainData writes what package json decoded.
func plainData(data any) string {
	switch data := data.(type) {
	case nil:
		return "null"
	case string:
		return yamldoc.Quote(data)
	case []any:
		return listOf(data, plainData)
	case map[string]any:
		var pairs []string
		for _, key := range slices.Sorted(maps.Keys(data)) {
			pairs = append(pairs, entry(yamldoc.Quote(key), plainData(data[key])))
		}
		return braces(pairs)
	}
	return fmt.Sprint(data)
}

// entry writes a key of the user's own, which may be too long for YAML to take for one unannounced.
func entry(key, value string) string {
	const longestImplicitKey = 1000
	if len(key) > longestImplicitKey {
		key = "? " + key + " "
	}
	return key + ": " + value
}

func codes(all []model.Code) string {
	one := func(c model.Code) string {
		if c == model.AutoCode {
			return "auto"
		}
		return strconv.Itoa(int(c))
	}
	switch {
	case len(all) == 0:
		return one(model.AutoCode)
	case slices.Min(all) == slices.Max(all):
		return one(all[0])
	}
	return listOf(all, one)
}

func (p Printer) value(t *model.Type, v value.Value) string {
	switch t.Kind {
	case model.Bool:
		return strconv.FormatBool(v.Bool())
	case model.Int:
		return t.Ints().Format(v.Int())
	case model.Float, model.Angle:
		return number(v.Float())
	case model.EnumKind:
		return yamldoc.Quote(t.Enum.Values[v.Int()])
	case model.Flags:
		return flags(t.Enum, v)
	case model.String:
		return yamldoc.Quote(v.Text())
	case model.Bytes:
		return strconv.Quote(base64.StdEncoding.EncodeToString([]byte(v.Text())))
	case model.Array:
		return listOf(v.Items(), func(item value.Value) string { return p.value(t.Elem, item) })
	case model.Map:
		return p.pairs(t, v)
	case model.StructKind:
		return p.members(t.Struct, v)
	case model.OneOf, model.Ref, model.ClassKind:
		return p.choice(t, v)
	case model.Custom:
		return p.value(t.Serializer.Like, v)
	case model.Vec2, model.Vec3, model.Rotator, model.Normal, model.Quat:
	}
	axes := v.Vec()
	return listOf(axes[:t.Kind.Axes()], number)
}

func flags(enum *model.Enum, v value.Value) string {
	var set []string
	for i, name := range enum.Values {
		if v.Flag(i) {
			set = append(set, yamldoc.Quote(name))
		}
	}
	return list(set)
}

func (p Printer) pairs(t *model.Type, v value.Value) string {
	var pairs []string
	for _, pair := range v.Items() {
		pairs = append(pairs, entry(p.value(t.Key, pair.Items()[0]), p.value(t.Elem, pair.Items()[1])))
	}
	return braces(pairs)
}

// members writes those that are not at their own default, which is spelled out where each is declared.
func (p Printer) members(s *model.Struct, v value.Value) string {
	var pairs []string
	for i, member := range v.Items() {
		f := s.Fields[i]
		if !value.Equal(member, f.Type.Default) {
			pairs = append(pairs, entry(yamldoc.Quote(f.Name), p.value(f.Type, member)))
		}
	}
	return braces(pairs)
}

func (p Printer) choice(t *model.Type, v value.Value) string {
	switch {
	case v.Int() == 0:
		return "null"
	case t.Kind == model.ClassKind:
		return yamldoc.Quote(p.Design.Classes[v.Int()-1].Name)
	}
	option := t.Options[v.Int()-1]
	return braces([]string{entry(yamldoc.Quote(option.Name), p.members(option, v))})
}
