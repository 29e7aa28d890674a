package server

import (
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// appendRefs appends the ids of the objects that a value refers to, at any depth.
func appendRefs(ids []unit.ObjectID, t *model.Type, v value.Value) []unit.ObjectID {
	switch t.Kind {
	case model.Ref:
		if v.Ref() != 0 {
			ids = append(ids, v.Ref())
		}
	case model.Array:
		for _, item := range v.Items() {
			ids = appendRefs(ids, t.Elem, item)
		}
	case model.Map:
		for _, pair := range v.Items() {
			ids = appendRefs(ids, t.Key, pair.Items()[0])
			ids = appendRefs(ids, t.Elem, pair.Items()[1])
		}
	case model.StructKind:
		ids = appendMemberRefs(ids, t.Struct, v.Items())
	case model.OneOf:
		if v.Int() > 0 && v.Int() <= int64(len(t.Options)) {
			ids = appendMemberRefs(ids, t.Options[v.Int()-1], v.Items())
		}
	case model.Custom:
		if t.Serializer.Like != nil && v.Go() == nil {
			ids = appendRefs(ids, t.Serializer.Like, v)
		}
	case model.Bool, model.Int, model.Float, model.Vec2, model.Vec3, model.Angle, model.Rotator, model.Normal,
		model.Quat, model.EnumKind, model.Flags, model.String, model.Bytes, model.ClassKind: // a number or text
	}
	return ids
}

func appendMemberRefs(ids []unit.ObjectID, s *model.Struct, members []value.Value) []unit.ObjectID {
	for i, member := range members {
		ids = appendRefs(ids, s.Fields[i].Type, member)
	}
	return ids
}
