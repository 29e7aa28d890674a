package scene

import (
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/unit"
)

// setter is an assignment with a random stream of its own.
type setter struct {
	model.Assignment
	random func() float64
}

func (w *World) setters(assignments []model.Assignment, stream ...string) []setter {
	list := make([]setter, len(assignments))
	for i, a := range assignments {
		name := slices.Clone(stream)
		for _, field := range a.Path {
			name = append(name, field.Name)
		}
		list[i] = setter{a, w.Luck(name...).Float}
	}
	return list
}

// subject is the object or client for which an expression runs.
type subject struct {
	index  int // in its group, from 0
	values []value.Value
	class  *model.Class // nil for a client
	id     unit.ObjectID
}

func objectSubject(s *slot) subject {
	return subject{s.index, s.object.Values, s.object.Class, s.object.ID}
}

// assign runs setters in order, each seeing what those before it wrote, and reports whether dst changed.
func (w *World) assign(of subject, dst []value.Value, setters []setter) (changed bool) {
	env := &w.env
	env.Fields, env.Client, env.Self, env.Index = of.values, nil, of.id, int64(of.index)+1
	if of.class == nil {
		env.Fields, env.Client = nil, of.values
	}
	for i := range setters {
		s := &setters[i]
		env.Random = s.random
		changed = put(dst, s.Path, w.evaluate(s.Value, of)) || changed
	}
	return changed
}

// initialize runs a group's `set` and calls done. A reference to an object that has yet to be spawned is
// null for now; unless something else is written there first, it is set again when that object comes.
func (w *World) initialize(of subject, setters []setter, done func()) {
	w.assign(of, of.values, setters)
	done()
	for i, s := range setters {
		target := w.unborn(s.Value, of.index)
		if target == nil {
			continue
		}
		written := stage.Get(of.values, s.Path)
		target.await(s.Path, of.index, func() {
			if value.Equal(stage.Get(of.values, s.Path), written) {
				w.initialize(of, setters[i:i+1], done)
			}
		})
	}
}

// unborn returns an object that a literal names and that has never been spawned, or nil.
func (w *World) unborn(l *model.Literal, index int) *slot {
	if l.Object != nil {
		if s := partner(w.slotsOf(l.Object), index); s != nil && s.object == nil {
			return s
		}
	}
	for _, item := range l.Items {
		if s := w.unborn(item, index); s != nil {
			return s
		}
	}
	return nil
}

func (w *World) evaluate(l *model.Literal, of subject) value.Value {
	switch {
	case l.Expr != nil:
		w.derive(l.Expr, of.class)
		return l.Expr.Eval(&w.env)
	case l.Object != nil:
		return partner(w.slotsOf(l.Object), of.index).ref()
	case l.Items == nil:
		return l.Value
	}
	items := make([]value.Value, len(l.Items))
	for i, item := range l.Items {
		items[i] = w.evaluate(item, of)
	}
	tag := l.Value.Int()
	if tag > 0 {
		return value.Option(int(tag)-1, value.List(items...))
	}
	return value.List(items...)
}

// derive brings the derived fields that an expression reads up to date, since no game writes them.
func (w *World) derive(e *model.Expr, class *model.Class) {
	if class == nil {
		return
	}
	for _, i := range e.Reads.Fields {
		from := class.Fields[i].Derive
		if from != nil {
			w.derive(from, class)
			w.env.Fields[i] = from.Eval(&w.env)
		}
	}
}

// ref returns a reference to the slot's living object, or null.
func (s *slot) ref() value.Value {
	if !s.alive() {
		return value.Value{}
	}
	return value.Ref(s.object.ID)
}

func defaults(fields []*model.Field) []value.Value {
	values := make([]value.Value, len(fields))
	for i, f := range fields {
		values[i] = f.Type.Default
	}
	return values
}

// put stores v where path leads, copying the structs on the way, and reports whether that changed anything.
func put(fields []value.Value, path model.Path, v value.Value) bool {
	field := path[0]
	if len(path) > 1 {
		members := defaults(field.Type.Struct.Fields)
		copy(members, fields[field.Index].Items())
		put(members, path[1:], v)
		v = value.List(members...)
	}
	if value.Equal(fields[field.Index], v) {
		return false
	}
	fields[field.Index] = v
	return true
}
