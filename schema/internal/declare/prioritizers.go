package declare

import (
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamldoc"
	"github.com/repwright/repwright/schema/internal/limit"
	"github.com/repwright/repwright/schema/internal/read"
)

type prioritizerDecl struct {
	*model.Prioritizer
	like *read.Node
	used bool
}

var prioritizerOptions = [...][]string{
	model.Sphere:            {"inner", "outer", "inner_priority", "outer_priority", "outside_priority"},
	model.View:              {"angle", "inner", "outer", "inner_priority", "outer_priority", "outside_priority"},
	model.Count:             {"limit"},
	model.CustomPrioritizer: {"like"},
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
		if p.Like = l.prioritizerNamed(n); p.Like != nil && p.Like.Kind == model.CustomPrioritizer {
			l.Errorf(n, "like: %s is custom too, and only a built-in kind can stand in", p.Like.Name)
		}
	}
}

func (l *loader) prioritizer(pair yamldoc.Pair) *prioritizerDecl {
	s := l.Settings(pair.Value, "a prioritizer", read.PrioritizerKeys)
	p := &model.Prioritizer{
		Decl:            s.Decl(pair.Key),
		Inner:           read.Get(s, "inner", 0, read.NotNegative),
		Outer:           read.Get(s, "outer", 0, read.Positive),
		InnerPriority:   read.Get(s, "inner_priority", 1, read.NotNegative),
		OuterPriority:   0.2,
		OutsidePriority: read.Get(s, "outside_priority", 0.1, read.NotNegative),
		Angle:           read.Get(s, "angle", 90, read.Between(0, 360)),
		OwnerBoost:      read.Get(s, "owner_boost", 1, read.Positive),
		Limit:           read.Get(s, "limit", 0, read.Int(1, limit.Objects)),
		Throttle:        read.Get(s, "throttle", 0, read.Int(0, limit.Objects)),
	}
	s.Need("kind", "prioritizer "+p.Name)
	if kind := s.Choice("kind", "sphere", "view", "count", "custom"); kind >= 0 {
		p.Kind = model.PrioritizerKind(kind)
		what := "a " + p.Kind.String() + " prioritizer"
		s.Only(prioritizerOptions[kind], read.PrioritizerOptions, what)
		switch p.Kind {
		case model.View:
			p.OuterPriority = p.InnerPriority
			p.Outer = read.Get(s, "outer", limit.Length, read.Positive)
		case model.Sphere:
			s.Need("outer", what)
		case model.Count:
			s.Need("limit", what)
		default:
		}
	}
	p.OuterPriority = read.Get(s, "outer_priority", p.OuterPriority, read.NotNegative)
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
	if decl := l.prioritizers[name]; decl != nil {
		decl.used = true
		return decl.Prioritizer
	}
	if ok && !l.IsBroken("section prioritizers") {
		l.Errorf(n, "unknown prioritizer %q%s", name,
			l.Hint(name, read.Names(l.design.Prioritizers, func(p *model.Prioritizer) string { return p.Name })))
	}
	return nil
}
