package client

import (
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

func holdsRefs(t *model.Type) bool {
	inStruct := func(s *model.Struct) bool {
		return slices.ContainsFunc(s.Fields, func(f *model.Field) bool { return holdsRefs(f.Type) })
	}
	switch t.Kind {
	case model.Ref:
		return true
	case model.Array:
		return holdsRefs(t.Elem)
	case model.Map:
		return holdsRefs(t.Key) || holdsRefs(t.Elem)
	case model.StructKind:
		return inStruct(t.Struct)
	case model.OneOf:
		return slices.ContainsFunc(t.Options, inStruct)
	case model.Custom:
		return t.Serializer.Like != nil && holdsRefs(t.Serializer.Like)
	case model.Bool, model.Int, model.Float, model.Vec2, model.Vec3, model.Angle, model.Rotator, model.Normal,
		model.Quat, model.EnumKind, model.Flags, model.String, model.Bytes, model.ClassKind:
	}
	return false
}

// withKnownRefs returns v with every reference for which has is false made null. It copies only what changes.
func withKnownRefs(t *model.Type, v value.Value, has func(unit.ObjectID) bool) (_ value.Value, changed bool) {
	var part func(i int, item value.Value) (value.Value, bool)
	members := func(s *model.Struct) {
		part = func(i int, item value.Value) (value.Value, bool) { return withKnownRefs(s.Fields[i].Type, item, has) }
	}
	switch t.Kind {
	case model.Ref:
		if v.Ref() == 0 || has(v.Ref()) {
			return v, false
		}
		return value.Value{}, true
	case model.Array:
		part = func(_ int, item value.Value) (value.Value, bool) { return withKnownRefs(t.Elem, item, has) }
	case model.Map:
		// A key keeps its id: nulls would collide.
		part = func(_ int, pair value.Value) (value.Value, bool) {
			item, changed := withKnownRefs(t.Elem, pair.Items()[1], has)
			return value.List(pair.Items()[0], item), changed
		}
	case model.StructKind:
		members(t.Struct)
	case model.OneOf:
		if v.Int() == 0 {
			return v, false
		}
		members(t.Options[v.Int()-1])
	case model.Custom:
		if t.Serializer.Like == nil || v.Go() != nil {
			return v, false
		}
		return withKnownRefs(t.Serializer.Like, v, has)
	case model.Bool, model.Int, model.Float, model.Vec2, model.Vec3, model.Angle, model.Rotator, model.Normal,
		model.Quat, model.EnumKind, model.Flags, model.String, model.Bytes, model.ClassKind:
		return v, false
	}

	var items []value.Value
	for i, item := range v.Items() {
		known, differs := part(i, item)
		if differs {
			if items == nil {
				items = slices.Clone(v.Items())
			}
			items[i] = known
		}
	}
	switch {
	case items == nil:
		return v, false
	case t.Kind == model.OneOf:
		return value.Option(int(v.Int()-1), value.List(items...)), true
	}
	return value.List(items...), true
}

// resolve sets the fields of an object that hold references as the game is to read them. If the received ids have
// changed, it also files the object under each, so that it is resolved again when that object comes or goes.
func (s *store) resolve(r *Replica, newIDs bool) {
	if newIDs {
		s.unfile(r)
	}
	has := func(id unit.ObjectID) bool {
		if newIDs {
			s.file(r, id)
		}
		return s.objects[id] != nil
	}
	for _, f := range r.sent.referring {
		if f.Derive == nil {
			r.asSent.values[f.Index], _ = withKnownRefs(f.Type, r.asSent.received[f.Index], has)
		}
	}
	r.stale = false
}

// markReferrers notes that an object has come or gone. Each referrer is then resolved once, however many did.
func (s *store) markReferrers(id unit.ObjectID) {
	for r := range s.referrers[id] {
		if !r.stale {
			r.stale = true
			s.stale = append(s.stale, r)
		}
	}
}

func (s *store) file(r *Replica, id unit.ObjectID) {
	if s.referrers[id] == nil {
		s.referrers[id] = map[*Replica]struct{}{}
	}
	s.referrers[id][r] = struct{}{}
	r.refers = append(r.refers, id)
}

func (s *store) unfile(r *Replica) {
	for _, id := range r.refers {
		delete(s.referrers[id], r)
		if len(s.referrers[id]) == 0 {
			delete(s.referrers, id)
		}
	}
	r.refers = r.refers[:0]
}
