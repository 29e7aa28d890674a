// Package lint warns of what a valid design allows but its author probably did not mean.
package lint

import (
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/schema/internal/read"
)

type linter struct {
	*read.Reader
	design   *model.Design
	families []family             // by class index
	seen     map[*model.Type]bool // answers of predicted
	visited  map[model.Pos]bool   // members that bulky has been through
}

// family is what holds of a class or any of its heirs. A base class's settings are judged by all that inherit
// them: one with no position or no role of its own may have heirs with both.
type family struct {
	autonomous, simulated bool
	placed                bool
	busy                  *model.Class
}

func (f family) replicated() bool { return f.autonomous || f.simulated }

// Design reports warnings about d, which has no errors.
func Design(r *read.Reader, d *model.Design) {
	l := linter{
		Reader: r, design: d, families: make([]family, len(d.Classes)),
		seen: map[*model.Type]bool{}, visited: map[model.Pos]bool{},
	}
	lively := livelyClasses(d)
	for _, class := range d.Classes {
		for ancestor := class; ancestor != nil; ancestor = ancestor.Parent {
			f := &l.families[ancestor.Index]
			f.autonomous = f.autonomous || class.Role == model.RoleAutonomous
			f.simulated = f.simulated || class.Role == model.RoleSimulated
			f.placed = f.placed || class.Position != nil
			if f.busy == nil && isBusy(class, lively[class]) {
				f.busy = class
			}
		}
	}
	for _, s := range d.Structs {
		l.members(s.OwnFields())
		l.formerFields(s.Fields)
	}
	for _, class := range d.Classes {
		l.class(class, l.families[class.Index])
	}
	l.formerDeclarations()
	l.packets()
}

func (l *linter) members(members []*model.Field) {
	for _, f := range members {
		l.condition(f.If, "this `if`", family{})
		l.coding(f, f.Type)
	}
}

func (l *linter) class(c *model.Class, kin family) {
	l.formerFields(c.Fields)
	l.formerNames("call", decls(c.Calls, func(call *model.Call) model.Decl { return call.Decl }))
	if !kin.replicated() {
		l.unreplicated(c)
		return
	}
	l.settings(c, kin)
	l.notInitial(c.Priority, "`priority`")
	l.notInitial(c.Rate, "`rate`")
	for _, f := range c.OwnFields() {
		l.field(c, f, kin)
		l.coding(f, f.Type)
		if kin.busy != nil {
			l.bulky(f, kin.busy)
		}
	}
	for _, call := range c.OwnCalls() {
		l.members(call.Args.Fields)
		what := "the condition of " + call.Name
		if l.notInitial(call.When, what) {
			l.condition(call.When, what, kin)
		}
		l.condition(call.Validate, "`validate` of "+call.Name, kin)
	}
}
