package declare

import (
	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamldoc"
	"github.com/repwright/repwright/schema/internal/read"
)

type prioritizerDecl struct {
	*model.Prioritizer
	like *read.Node
	used bool
}

func (l *loader) readPrioritizers(pairs []yamldoc.Pair) {
	for _, pair := range pairs {
		l.Label(pair.Key, "a prioritizer")
		decl := l.prioritizer(pair)
		l.prioritizers[decl.Name] = decl
		l.design.Prioritizers = append(l.design.Prioritizers, decl.Prioritizer)
	}
	for _, p := range l.design.Prioritizers {
		n := l.prioritizers[p.Name].like
		p.Like = l.prioritizerNamed(n)
		if p.Like != nil && p.Like.Kind == model.CustomPrioritizer {
			l.Errorf(n, "like: %s is custom too, and only a built-in kind can stand in", p.Like.Name)
		}
	}
}

func (l *loader) prioritizer(pair yamldoc.Pair) *prioritizerDecl {
	s := l.Settings(pair.Value, keys.Prioritizer)
	p := &model.Prioritizer{Decl: s.Decl(pair.Key)}
	s.Need("kind", "prioritizer "+p.Name)
	kind, written := s.Choice("kind")
	if written {
		p.Kind = model.PrioritizerKind(kind)
		what := "a " + p.Kind.String() + " prioritizer"
		s = s.As(p.Kind.String(), what)
		for _, key := range keys.Prioritizer.Options(p.Kind.String()) {
			if s.Spec(key).Required {
				s.Need(key, what)
			}
		}
	}
	p.Inner, p.Outer = s.Number("inner"), s.Number("outer")
	p.InnerPriority, p.OuterPriority = s.Number("inner_priority"), s.Number("outer_priority")
	if p.Kind == model.View && s.Value("outer_priority") == nil {
		p.OuterPriority = p.InnerPriority
	}
	p.OutsidePriority = s.Number("outside_priority")
	p.Angle, p.OwnerBoost = s.Number("angle"), s.Number("owner_boost")
	p.Limit, p.Throttle = s.Int("limit"), s.Int("throttle")
	if p.Outer > 0 && p.Inner > p.Outer {
		l.Errorf(s.Raw("inner"), "inner (%g) is beyond outer (%g)", p.Inner, p.Outer)
	}
	return &prioritizerDecl{Prioritizer: p, like: s.Value("like")}
}

// prioritizerNamed returns the prioritizer that n names. It returns nil if n is nil or wrong.
func (l *loader) prioritizerNamed(n *read.Node) *model.Prioritizer {
	if n == nil {
		return nil
	}
	name, ok := l.Text(n, "prioritizer")
	decl := l.prioritizers[name]
	if decl != nil {
		decl.used = true
		return decl.Prioritizer
	}
	if ok && !l.IsBroken("section prioritizers") {
		l.Errorf(n, "unknown prioritizer %q%s", name,
			l.Hint(name, read.Names(l.design.Prioritizers, func(p *model.Prioritizer) string { return p.Name })))
	}
	return nil
}
