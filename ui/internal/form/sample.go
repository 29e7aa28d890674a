package form

import (
	"math"
	"regexp"

	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// Sample returns, as JSON, a value of a type that is worth trying: its numbers lie between steps.
func (f File) Sample(t *model.Type) string {
	json := string(jsonvalue.Append(nil, t, sample(t), jsonvalue.Names{Design: f.Design}))
	return memberStart.ReplaceAllString(json, ", $1") // where a box can wrap it
}

var memberStart = regexp.MustCompile(`,("\w+":)`)

func sample(t *model.Type) value.Value {
	switch t.Kind {
	case model.Bool:
		return value.Bool(true)
	case model.Int:
		return value.Int(t.Ints().Clamp(42))
	case model.Float, model.Vec2, model.Vec3, model.Angle, model.Rotator:
		v := value.Vec{12.3456, 45.6789, 7.8912}
		for i, r := range t.Ranges {
			if v[i] < r.Lo || v[i] > r.Hi {
				v[i] = math.Round((r.Lo+(r.Hi-r.Lo)*0.61803)*1e4) / 1e4
			}
		}
		if t.Kind.Axes() == 1 {
			return value.Float(v[0])
		}
		return value.Vector(v)
	case model.Normal:
		return value.Vector(value.Vec{0.36, 0.48, 0.8})
	case model.Quat:
		return value.Vector(value.Vec{0.2, 0.4, 0.4, 0.8})
	case model.String:
		return value.Text("hello"[:min(5, t.Max)])
	case model.Array:
		if t.Fixed || t.Max == 0 {
			return t.Default
		}
		return value.List(sample(t.Elem))
	case model.StructKind:
		members := make([]value.Value, len(t.Struct.Fields))
		for i, member := range t.Struct.Fields {
			members[i] = sample(member.Type)
		}
		return value.List(members...)
	case model.EnumKind, model.Flags, model.Bytes, model.Map, model.OneOf, model.Ref, model.ClassKind, model.Custom:
	}
	return t.Default
}
