package sketch

import (
	"math"
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/loopback/internal/motion"
)

const (
	// The mean seconds between changes. States, which conditions tend to read, change more slowly than numbers.
	numberPause, statePause = 1.5, 8.0
	// unbounded is the top of the range used for a number that has none.
	unbounded = 100
	// longestList bounds a made-up list, unless its length is fixed.
	longestList = 4
)

// inTurn returns the n-th of a discrete type's values, wrapping round, and the default of any other type.
func inTurn(t *model.Type, n int64) value.Value {
	switch t.Kind {
	case model.Bool:
		return value.Bool(n%2 == 1)
	case model.EnumKind:
		return value.Int(n % int64(len(t.Enum.Values)))
	case model.Int:
		return value.Int(t.Ints().Clamp(n))
	case model.Float, model.Vec2, model.Vec3, model.Angle, model.Rotator, model.Normal, model.Quat, model.Flags,
		model.String, model.Bytes, model.Array, model.Map, model.StructKind, model.OneOf, model.Ref, model.ClassKind,
		model.Custom:
	}
	return t.Default
}

// nowAndThen returns a `drive` that mostly leaves a field as it is.
func nowAndThen(d *model.Design, field *model.Field) func(*model.Env) value.Value {
	pause := statePause
	if field.Type.Kind == model.Int || field.Type.Kind.Axes() > 0 {
		pause = numberPause
	}
	chance := 1 / (pause * float64(d.TickRate))
	return func(env *model.Env) value.Value {
		if env.Random() >= chance {
			return env.Fields[field.Index]
		}
		return invent(field.Type, env.Random)
	}
}

// invent returns a legal value of a type. References and classes are null.
func invent(t *model.Type, random func() float64) value.Value {
	below := func(n int) int { return int(random() * float64(n)) }
	switch t.Kind {
	case model.Bool:
		return value.Bool(below(2) == 1)
	case model.Int:
		return inventInt(t.IntRange, random())
	case model.Float, model.Vec2, model.Vec3:
		return inventVector(t, random)
	case model.Angle, model.Rotator, model.Normal, model.Quat:
		y, x := math.Sincos(2 * math.Pi * random())
		return motion.Face(t.Kind, value.Vec{x, y, random() - 0.5})
	case model.EnumKind:
		return value.Int(int64(below(len(t.Enum.Values))))
	case model.Flags:
		return value.Value{}.WithFlag(below(len(t.Enum.Values)))
	case model.String, model.Bytes:
		word := []string{"go", "hold", "follow me", "need help", "well played"}[below(5)]
		return value.Text(word[:min(len(word), t.Max)])
	case model.Array, model.Map:
		return inventList(t, below(min(t.Max, longestList)+1), random)
	case model.StructKind:
		return inventStruct(t.Struct, random)
	case model.OneOf:
		option := below(len(t.Options))
		return value.Option(option, inventStruct(t.Options[option], random))
	case model.Custom:
		if t.Serializer.Like != nil {
			return invent(t.Serializer.Like, random)
		}
	case model.Ref, model.ClassKind:
	}
	return t.Default
}

func inventInt(r *model.IntRange, share float64) value.Value {
	if r == nil {
		return value.Int(int64(share * unbounded))
	}
	span := uint64(r.Hi) - uint64(r.Lo)
	return value.Int(r.Lo + int64(min(uint64(share*(float64(span)+1)), span)))
}

func inventVector(t *model.Type, random func() float64) value.Value {
	var v value.Vec
	for axis := range t.Kind.Axes() {
		r := model.Range{Hi: unbounded}
		if axis < len(t.Ranges) {
			r = t.Ranges[axis]
		}
		v[axis] = r.Lo + random()*(r.Hi-r.Lo)
	}
	return value.Vector(v)
}

func inventList(t *model.Type, length int, random func() float64) value.Value {
	if t.Fixed {
		length = t.Max
	}
	var items []value.Value
	for range length {
		item := invent(t.Elem, random)
		if t.Kind == model.Map {
			key := invent(t.Key, random)
			if slices.ContainsFunc(items, func(pair value.Value) bool { return value.Equal(pair.Items()[0], key) }) {
				continue
			}
			item = value.List(key, item)
		}
		items = append(items, item)
	}
	return value.List(items...)
}

func inventStruct(s *model.Struct, random func() float64) value.Value {
	members := make([]value.Value, len(s.Fields))
	for i, member := range s.Fields {
		members[i] = invent(member.Type, random)
	}
	return value.List(members...)
}
