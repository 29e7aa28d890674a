package world

import (
	"slices"

	"github.com/repwright/repwright/engine/internal/condition"
	"github.com/repwright/repwright/engine/internal/estimate"
	"github.com/repwright/repwright/engine/internal/rewind"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/model"
)

// Class is a class, with what the server works out about it once.
type Class struct {
	*state.Class
	Index      int  // the model's
	Chains     bool // it has `baseline: sent`
	Conditions *condition.Table
	Estimates  estimate.Class
	// HasAccuracy reports that it has fields with `accuracy`, and SentExactly that some client has had one of its objects
	// without estimates. Until then nothing is coded against their old states, so none are kept.
	HasAccuracy, SentExactly bool
	// Indexed reports that only a client with a view in range, the owner, or one that the game names can get
	// an object. Any other class's objects have to be tried on every client.
	Indexed bool
	// Members holds the live objects, unless the class is Indexed.
	Members map[*Object]struct{}
	// Past is nil unless the class has `history`.
	Past *rewind.Log[*Object]

	read      []int // the fields that any expression on the server reads
	expressed bool  // there is one at least, and so its objects have Fields
	derives   bool  // some of those are derived
	// Those of them with a `replicate: false` member, which no state holds: any write may have changed it.
	locals      []int
	relevanceOn state.FieldSet
	conditionOn state.FieldSet
	readOn      state.FieldSet
	changed     state.FieldSet // scratch

	position int // the field that holds it, or -1
	locator  state.Locator
	located  bool // the position is that field itself, so the locator can read it
	ranged   bool // it has a `within`

	// narrow says that its state is all narrow words, that its position is among them if it has one, and that no
	// more than the expressions need to hear of a change.
	narrow       bool
	positionSet  uint64 // the position's field, as a set
	estimatedSet uint64 // the fields with `accuracy`
	// InPlace reads the Memory of its objects.
	InPlace *state.Gather
}

func newClass(compiled *state.Class) *Class {
	m, rules := compiled.Model, &compiled.Model.Relevance
	c := &Class{
		Class:      compiled,
		Conditions: condition.Compile(compiled),
		Members:    map[*Object]struct{}{},
		Index:      m.Index,
		Chains:     m.Baseline == model.BaselineSent,
		position:   -1,
		ranged:     rules.Within > 0,
		changed:    state.NewFieldSet(len(m.Fields)),
	}
	c.Estimates, c.HasAccuracy = estimate.NewClass(compiled, c.Conditions), len(compiled.Estimated) > 0
	for _, index := range compiled.Estimated {
		c.estimatedSet |= 1 << index
	}
	if len(m.Position) > 0 {
		c.position = m.Position[0].Index
		kind := m.Position[0].Type.Kind
		if kind == model.Vec2 || kind == model.Vec3 {
			c.locator, c.located = compiled.Locator(c.position), m.Position[0].Derive == nil
		}
	}
	neverAlways := rules.Always == nil || rules.Always.Reads.Constant() && !rules.Always.Bool(&model.Env{})
	c.Indexed = m.Role == model.RoleNone ||
		neverAlways && (rules.OwnerOnly || rules.Within > 0 && !rules.FollowOwner && rules.Follow == nil)

	relevance := fieldsOf(rules.Always, rules.Never, rules.When)
	if rules.Follow != nil {
		relevance = append(relevance, rules.Follow.Index)
	}
	all := slices.Concat(relevance, c.Conditions.Reads.Fields, fieldsOf(m.Priority, m.Rate))
	for _, call := range m.Calls {
		all = append(all, fieldsOf(call.When, call.Validate)...)
	}
	c.relevanceOn, c.conditionOn, c.readOn = c.sources(relevance), c.sources(c.Conditions.Reads.Fields), c.sources(all)
	for _, f := range m.Fields {
		if c.readOn.Has(f.Index) {
			c.expressed = true
			if f.Derive != nil {
				c.derives = true
			} else {
				c.read = append(c.read, f.Index)
				if state.HasLocals(f.Type) {
					c.locals = append(c.locals, f.Index)
				}
			}
		}
	}
	c.narrow = c.AllNarrow() && (c.position < 0 || c.located) && len(c.locals) == 0 && m.History == 0
	if c.narrow && c.located {
		c.positionSet = 1 << c.position
	}
	return c
}

func fieldsOf(expressions ...*model.Expr) (fields []int) {
	for _, e := range expressions {
		if e != nil {
			fields = append(fields, e.Reads.Fields...)
		}
	}
	return fields
}

// sources returns those fields, and all that they are derived from.
func (c *Class) sources(fields []int) state.FieldSet {
	set := state.NewFieldSet(len(c.Model.Fields))
	for pending := slices.Clone(fields); len(pending) > 0; {
		index := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if !set.Has(index) {
			set.Add(index)
			pending = append(pending, fieldsOf(c.Model.Fields[index].Derive)...)
		}
	}
	return set
}

func overlap(a, b state.FieldSet) bool {
	for i, word := range a {
		if word&b[i] != 0 {
			return true
		}
	}
	return false
}
