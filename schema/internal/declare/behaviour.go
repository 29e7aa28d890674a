package declare

import (
	"slices"

	"github.com/repwright/repwright/internal/design/expression"
	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/schema/internal/read"
)

// What a class's expressions may read besides fields.
const (
	objectAndClient = model.InputClient | model.InputSelf
	everything      = objectAndClient | model.NetFlags | model.NetViews
)

func (l *loader) scope(c *classDecl, inputs model.Input) expression.Scope {
	return expression.Scope{Design: l.design, Fields: c.class.Fields, Inputs: inputs}
}

// readBehaviour reads who gets a class's objects, fields and calls, and how often. The parent's is read.
func (l *loader) readBehaviour(c *classDecl) {
	class, s := c.class, c.settings
	if c.parent != nil {
		own := *class
		*class = *c.parent.class
		class.Decl, class.Index, class.Parent, class.Fields, class.Calls = own.Decl, own.Index, own.Parent, own.Fields, own.Calls
		class.Values = own.Values
		c.placed = c.parent.placed
	}
	if s.Has("role") {
		role, _ := s.Choice("role")
		class.Role = model.Role(role)
	}
	if s.Has("baseline") {
		baseline, _ := s.Choice("baseline")
		class.Baseline = model.Baseline(baseline)
	}
	if s.Has("sight") {
		class.Sight = s.Number("sight")
	}
	if s.Has("history") {
		class.History = l.history(c)
	}
	if s.Has("prioritizer") {
		class.Prioritizer = l.prioritizerNamed(s.Value("prioritizer"))
	}
	if l.IsBroken(c.owner()) {
		return // the rest names fields, and some are missing
	}
	l.readPlace(c)
	if s.Has("rate") {
		class.Rate = l.amount(c, "rate")
	}
	if s.Has("priority") {
		class.Priority = l.amount(c, "priority")
	}
	if s.Has("relevance") {
		class.Relevance = l.relevance(c)
	}
	l.compileFields(c)
	l.compileCalls(c)
}

func (l *loader) readPlace(c *classDecl) {
	class, s := c.class, c.settings
	if s.Has("position") {
		class.Position, c.placed = l.pathTo(c, "position", keys.PositionKinds, "a vec2 or a vec3"), true
	} else if f, _ := c.fields.find("position"); !c.placed && f != nil {
		if slices.Contains(keys.PositionKinds, f.Type.Kind) {
			class.Position = model.Path{f}
		}
	}
	if s.Has("facing") {
		class.Facing = l.pathTo(c, "facing", keys.FacingKinds, "an angle, a rotator, a normal or a quat")
	}
}

func (l *loader) pathTo(c *classDecl, key string, kinds []model.Kind, wanted string) model.Path {
	n := c.settings.Value(key)
	if n == nil {
		return nil
	}
	path := l.Path(n, c.class.Fields, c.owner())
	if path != nil && !slices.Contains(kinds, path[len(path)-1].Type.Kind) {
		l.Errorf(n, "%s: expected %s, and %s is of type %s", key, wanted, n.Value, path[len(path)-1].Type.Kind)
		path = nil
	}
	if path == nil {
		l.Break(key + " of " + c.owner())
	}
	return path
}

// amount reads a number above 0, or an expression.
func (l *loader) amount(c *classDecl, key string) *model.Expr {
	n := c.settings.Value(key)
	if n == nil || !n.IsNumber() {
		return l.Expr(n, key, l.scope(c, everything), expression.NumberType)
	}
	number := read.Get(c.settings, key, read.Number(keys.Positive))
	return expression.Constant(value.Float(number), expression.NumberType, n.Value, read.At(n))
}

func (l *loader) relevance(c *classDecl) model.Relevance {
	s := l.Settings(c.settings.Raw("relevance"), keys.Relevance)
	r := model.Relevance{
		Always:    l.rule(c, s, "always"),
		OwnerOnly: s.Bool("owner_only"),
		Never:     l.rule(c, s, "never"),
		Within:    s.Number("within"),
		When:      l.Condition(s.Value("when"), "when", l.scope(c, everything)),
		Linger:    s.Duration("linger"),
	}
	n := s.Value("follow")
	if n == nil {
		return r
	}
	f, _ := c.fields.find("owner")
	if n.Value == "owner" && (f == nil || f.Type.Kind != model.Ref) {
		r.FollowOwner = true
	} else if path := l.Path(n, c.class.Fields, c.owner()); len(path) == 1 && path[0].Type.Kind == model.Ref {
		r.Follow = path[0]
	} else if path != nil {
		l.Errorf(n, "follow: expected `owner` or one of the class's own ref fields, and %s is not one", n.Value)
	}
	return r
}

// rule reads `always` or `never`. A plain false is the same as leaving it out.
func (l *loader) rule(c *classDecl, s read.Settings, key string) *model.Expr {
	e := l.Expr(s.Value(key), key, l.scope(c, objectAndClient), expression.BoolType)
	if e != nil && e.Source == "false" {
		return nil
	}
	return e
}

func (l *loader) compileFields(c *classDecl) {
	simulating := l.scope(c, model.InputClock|model.InputSelf)
	simulating.DtOnly = true
	for _, f := range c.fields.own {
		f.When = l.Condition(f.settings.Value("when"), "when", l.scope(c, everything))
		f.Simulate = l.Expr(f.settings.Value("simulate"), "simulate", simulating, f.Type)
		l.readsOnlyReceived(f.Simulate, "simulate")
	}
	conditions := map[string]bool{}
	for _, f := range c.class.Fields {
		if f.When == nil {
			continue
		}
		conditions[f.When.Source] = true
		if len(conditions) > model.MaxConditions {
			l.ErrorAt(f.When.Pos, "a class's fields may have %d different conditions, and this is one over that limit", model.MaxConditions)
			return
		}
	}
}

func (l *loader) compileCalls(c *classDecl) {
	for _, call := range c.calls {
		if l.IsBroken("call " + call.Name) {
			continue
		}
		sending, validating := l.scope(c, everything|model.InputArgs), l.scope(c, objectAndClient|model.InputArgs)
		sending.Args, validating.Args = call.Args.Fields, call.Args.Fields
		call.When = l.Condition(call.settings.Value("when"), "when", sending)
		call.Validate = l.Expr(call.settings.Value("validate"), "validate", validating, expression.BoolType)
		if call.settings.Has("input") {
			call.Input = l.inputField(c, call)
		}
	}
}
