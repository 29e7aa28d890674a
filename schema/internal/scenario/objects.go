package scenario

import (
	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/schema/internal/literal"
	"github.com/repwright/repwright/schema/internal/read"
)

// enterObjects names the groups of objects and finds their classes, and returns the settings of each.
func (l *loader) enterObjects(n *read.Node) (settings []read.Settings) {
	total := 0
	for _, item := range l.groupList(n, "objects", limit.Objects) {
		s := l.Settings(item, keys.Object)
		group := &model.ObjectGroup{}
		group.Decl = l.enter(s, "an object", model.Who{Objects: group})
		group.Count, group.Numbered = l.count(s, &total, "objects")
		class := s.Need("class", "an object")
		if class != nil {
			group.Class = literal.FindClass(l.Reader, l.design, class, "class")
		}
		trace := s.Value("trace")
		if trace != nil {
			group.Trace = &model.Trace{Pos: read.At(trace)}
		}
		l.scenario.Objects, settings = append(l.scenario.Objects, group), append(settings, s)
	}
	return settings
}

// usable reports whether a class's fields are all known.
func (l *loader) usable(class *model.Class) bool {
	return class != nil && !l.IsBroken("class "+class.Name)
}

func (l *loader) readObject(group *model.ObjectGroup, s read.Settings) {
	group.Owner = l.who(s.Value("owner"), "owner")
	group.Spawn = s.Duration("spawn")
	group.Lifetime = s.Duration("lifetime")
	group.Respawn = s.OptionalDuration("respawn")
	if group.Trace != nil && group.Numbered {
		l.Errorf(s.Key("count"), "`count` and `trace` contradict each other: a trace has one object for each id in it")
	}
	if group.Trace != nil && group.Respawn != nil {
		l.WarnAt(read.At(s.Key("respawn")), "`respawn` has no effect with a trace; the trace's `leave_after` lets an id leave and return")
	}
	if !l.usable(group.Class) {
		return
	}
	group.Set = l.fieldValues(s.Raw("set"), group.Class)
	group.Drive = l.drives(s.Raw("drive"), group.Class)
	n := s.Value("move")
	if n != nil {
		group.Move = l.move(n)
		class := group.Class
		if class.Position == nil && !l.IsBroken("position") && !l.IsBroken("position of class "+class.Name) {
			l.Errorf(s.Key("move"), "`move` needs a position, and class %s has none: give it a vec2 or vec3 field named position", class.Name)
		}
	}
	if group.Trace != nil {
		l.readTrace(group, s.Raw("trace"))
	}
}

// refuseOwnerCycles reports groups that own each other. Each member has an owner in the next group, so the
// chain of some object would never end.
func (l *loader) refuseOwnerCycles() {
	reachedFrom := map[*model.ObjectGroup]*model.ObjectGroup{}
	for _, start := range l.scenario.Objects {
		group := start
		for group != nil && group.Owner != nil && reachedFrom[group] == nil {
			reachedFrom[group], group = start, group.Owner.Objects
		}
		if reachedFrom[group] == start {
			l.ErrorAt(group.Owner.Pos, "%s would own itself: its chain of owners is a cycle", group.Name)
		}
	}
}

func (l *loader) move(n *read.Node) *model.Move {
	s := l.Settings(n, keys.Move)
	move := &model.Move{
		Speed:    s.Number("speed"),
		Turn:     s.Number("turn"),
		Radius:   s.Number("radius"),
		Gravity:  s.Number("gravity"),
		Center:   l.point(s.Value("center"), "center"),
		Velocity: l.point(s.Value("velocity"), "velocity"),
	}
	for _, point := range l.List(s.Raw("points"), "points", limit.Walls) {
		move.Points = append(move.Points, orZero(l.point(point, "points")))
	}
	s.Need("kind", "move")
	kind, written := s.Choice("kind")
	if written {
		move.Kind = model.MoveKind(kind)
		s.As(move.Kind.String(), "the motion "+move.Kind.String())
	}
	return move
}
