package world

import (
	"cmp"
	"slices"

	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// Viewpoint returns all that the rules know of the viewer. It reuses the slices of old.
func (v *Viewer) Viewpoint(old trace.Viewpoint) trace.Viewpoint {
	p := trace.Viewpoint{Eyes: old.Eyes[:0], Cameras: old.Cameras[:0], Overrides: old.Overrides[:0], Values: v.Values, Demo: v.Demo}
	for _, view := range v.Views {
		eye := trace.Eye{Camera: slices.Index(v.cameras, view), Position: view.Position.Vec(), Direction: view.Direction.Vec()}
		eye.Sight, eye.Zoom = view.Sight, view.Zoom
		if view.Object != nil {
			eye.Object = view.Object.ID
		}
		p.Eyes = append(p.Eyes, eye)
	}
	for _, camera := range v.cameras {
		if camera.Object != nil {
			p.Cameras = append(p.Cameras, camera.Object.ID)
		}
	}
	for o, shown := range v.Overrides {
		p.Overrides = append(p.Overrides, trace.Override{Object: o.ID, Shown: shown})
	}
	slices.SortFunc(p.Overrides, func(a, b trace.Override) int { return cmp.Compare(a.Object, b.Object) })
	return p
}

// Suppose makes the viewer and the objects of a situation, fit for the rules and for nothing else. The world must
// be one that never ticks.
func (w *World) Suppose(s trace.Situation) (*Viewer, []*Object) {
	v := &Viewer{Values: s.Values, Demo: s.Demo}
	for _, eye := range s.Eyes {
		v.Views = append(v.Views, &View{Position: point(value.Vector(eye.Position)), Direction: point(value.Vector(eye.Direction)), Sight: eye.Sight})
	}
	objects, byID := make([]*Object, len(s.Subjects)), map[unit.ObjectID]*Object{}
	for i, subject := range s.Subjects {
		o := w.supposeObject(subject)
		o.Index = uint32(i)
		if subject.Owned {
			o.Owner = v
		}
		if slices.Contains(s.Cameras, o.ID) {
			v.cameras = append(v.cameras, &View{Object: o})
		}
		objects[i], byID[o.ID] = o, o
	}
	for i, subject := range s.Subjects {
		objects[i].Follows = byID[subject.Follows]
	}
	for _, override := range s.Overrides {
		if byID[override.Object] != nil {
			v.Override(byID[override.Object], override.Shown)
		}
	}
	w.indexes = uint32(len(objects))
	return v, objects
}

func (w *World) supposeObject(s trace.Subject) *Object {
	c := w.Classes[s.Class.Index]
	o := &Object{Class: c, ID: s.ID, Fields: slices.Clone(s.State)}
	for _, index := range c.locals {
		o.Fields[index] = state.WithLocals(c.Model.Fields[index].Type, o.Fields[index], s.Game[index])
	}
	if len(c.locals) > 0 {
		c.Derive(w.Context, o.Fields)
	}
	if o.Placed() {
		position := o.Fields[c.position]
		for _, member := range c.Model.Position[1:] {
			position = position.Items()[member.Index]
		}
		o.Position = point(position)
	}
	w.env.Fields, w.env.Self = o.Fields, o.ID
	o.Due = c.Conditions.OfObject(&w.env)
	return o
}
