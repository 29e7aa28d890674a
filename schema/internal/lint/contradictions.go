package lint

import (
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/model"
)

// use is a setting, and whether it is given.
type use struct {
	key   string
	given bool
}

// pointless warns that the settings given have no effect, for a reason.
func (l *linter) pointless(at model.Pos, reason string, uses ...use) {
	var keys []string
	for _, u := range uses {
		if u.given {
			keys = append(keys, "`"+u.key+"`")
		}
	}
	if len(keys) > 0 {
		l.WarnAt(at, "%s, so %s can have no effect", reason, strings.Join(keys, " and "))
	}
}

func (l *linter) unreplicated(c *model.Class) {
	fields := c.OwnFields()
	l.pointless(c.Pos, c.Name+" has `role: none` and is never replicated",
		use{"relevance", c.Parent == nil && c.Relevance != model.Relevance{}},
		use{"calls", len(c.OwnCalls()) > 0},
		use{"when", slices.ContainsFunc(fields, func(f *model.Field) bool { return f.When != nil })},
		use{"notify", slices.ContainsFunc(fields, func(f *model.Field) bool { return f.Notify })})
}

// settings checks those that a class gives itself.
func (l *linter) settings(c *model.Class, kin family) {
	parent := c.Parent
	if parent == nil {
		parent = &model.Class{}
	}
	if c.Relevance != parent.Relevance {
		l.relevance(c, kin)
	}
	rate, fixed := constant(c.Rate)
	if fixed && c.Rate != parent.Rate && rate > float64(l.design.TickRate) {
		l.WarnAt(c.Rate.Pos, "a rate of %g cannot be reached: an object is sent at most once a tick, and tick_rate is %d", rate, l.design.TickRate)
	}
	if !kin.placed {
		p := c.Prioritizer
		l.pointless(c.Pos, c.Name+" has no position",
			use{"sight", c.Sight != parent.Sight},
			use{"prioritizer", p != parent.Prioritizer && p != nil && (p.Kind == model.Sphere || p.Kind == model.View)})
	}
}

func constant(e *model.Expr) (number float64, ok bool) {
	if e == nil || !e.Reads.Constant() {
		return 0, false
	}
	return e.Number(&model.Env{}), true
}

func (l *linter) relevance(c *model.Class, kin family) {
	r := c.Relevance
	later := []use{{"within", r.Within != 0}, {"when", r.When != nil}}
	middle := append([]use{{"follow", r.FollowOwner || r.Follow != nil}, {"never", r.Never != nil}}, later...)
	switch {
	case isTrue(r.Always):
		l.pointless(r.Always.Pos, c.Name+" is always relevant", append([]use{{"owner_only", r.OwnerOnly}}, middle...)...)
	case r.OwnerOnly:
		l.pointless(c.Pos, c.Name+" is relevant to its owner only", middle...)
	case isTrue(r.Never):
		l.pointless(r.Never.Pos, "`never` always holds for "+c.Name, later...)
	case r.Within != 0 && !kin.placed:
		l.WarnAt(c.Pos, "%s has `within` but no position, so it is never in range of a view; give it a vec2 or vec3 field named position", c.Name)
	}
	if r.Within == 0 && r.When == nil {
		l.pointless(c.Pos, "the relevance of "+c.Name+" has no `within` and no `when`", use{"linger", r.Linger != 0})
	}
	if !isTrue(r.Always) {
		l.condition(r.Always, "`always`", kin)
	}
	if !isTrue(r.Never) {
		l.condition(r.Never, "`never`", kin)
	}
	if l.notInitial(r.When, "the relevance condition") {
		l.condition(r.When, "the relevance condition", kin)
	}
}

// isTrue reports whether e is written as a plain true, which is meant.
func isTrue(e *model.Expr) bool { return e != nil && e.Source == "true" }

func (l *linter) field(c *model.Class, f *model.Field, kin family) {
	switch {
	case f.Local:
		l.pointless(f.Pos, f.Name+" has `replicate: false` and never reaches a client",
			use{"when", f.When != nil}, use{"notify", f.Notify}, use{"smooth", f.Smooth}, use{"simulate", f.Simulate != nil})
	case f.Derive != nil:
		l.pointless(f.Pos, f.Name+" is derived and never sent", use{"when", f.When != nil})
		l.derivedFromWithheld(c, f)
	case f.When != nil && f.When.Preset == "never":
		l.pointless(f.Pos, f.Name+" has `when: never`", use{"notify", f.Notify}, use{"smooth", f.Smooth})
	default:
		l.condition(f.When, "the condition of "+f.Name, kin)
	}
}

func (l *linter) derivedFromWithheld(c *model.Class, f *model.Field) {
	for _, index := range f.Derive.Reads.Fields {
		source := c.Fields[index]
		if source.When != nil && source.When.Preset == "never" {
			l.WarnAt(f.Derive.Pos, "%s is derived from %s, which no client gets: it has `when: never`", f.Name, source.Name)
		}
	}
}

// coding checks `predict`, `code` and `tolerance` on a field's type and on the item types inside it.
func (l *linter) coding(f *model.Field, t *model.Type) {
	if t.Elem != nil {
		l.coding(f, t.Elem)
	}
	if !l.predicted(t) {
		l.pointless(f.Pos, f.Name+" holds no quantized number",
			use{"predict: linear", t.OwnPredict && t.Predict == model.PredictLinear}, use{"code", t.OwnCodes && t.Codes != nil})
	} else if t.Predict == model.PredictNone {
		l.pointless(f.Pos, f.Name+" has `predict: none` and is sent whole", use{"code", t.OwnCodes && t.Codes != nil})
	}
	if t.Tolerance > 0 && t.Tolerance < t.Precision/2 {
		l.WarnAt(f.Pos, "%s can be off by %g, half its precision, which is more than its tolerance of %g", f.Name, t.Precision/2, t.Tolerance)
	}
}

// predicted reports whether anything in t is coded against a prediction.
func (l *linter) predicted(t *model.Type) bool {
	answer, known := l.seen[t]
	if !known {
		answer = state.Predicted(t) || t.Kind == model.Custom || slices.ContainsFunc(t.Inner(), l.predicted)
		l.seen[t] = answer
	}
	return answer
}
