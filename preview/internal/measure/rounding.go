package measure

import (
	"math"

	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/stage"
)

// rounding compares the game's values with the server's quantized ones, and books the error to the ledger.
type rounding struct {
	ledger  *ledger
	tallies *tallies
	fields  map[*model.Class][]*account // by field index; nil for a field that is never sent
	ranges  []*usage
	env     model.Env
}

// usage is how much of its range a number has used.
type usage struct {
	entry   int
	allowed []model.Range // by axis
	seen    []model.Range
	grown   int // how often seen has widened
}

// sample measures one object, given its quantized state.
func (r *rounding) sample(o *stage.Object, quantized []value.Value) {
	if len(quantized) != len(o.Values) || o.Class.Role == model.RoleNone {
		return
	}
	for i, a := range r.accounts(o.Class) {
		if a != nil {
			r.compare(a, o.Class.Fields[i].Type, o.Values[i], quantized[i])
		}
	}
}

func (r *rounding) accounts(c *model.Class) []*account {
	accounts, known := r.fields[c]
	if !known {
		accounts = make([]*account, len(c.Fields))
		for i, f := range c.Fields {
			if f.Sent() {
				accounts[i] = r.ledger.child(r.ledger.class(r.ledger.down, c), insight.FieldEntry, f.Name)
			}
		}
		r.ledger.openCalls(c)
		r.fields[c] = accounts
	}
	return accounts
}

func (r *rounding) compare(a *account, t *model.Type, game, quantized value.Value) {
	switch t.Kind {
	case model.StructKind:
		r.members(a, t.Struct, game.Items(), quantized.Items())
	case model.OneOf:
		tag := quantized.Int()
		if tag > 0 && tag == game.Int() {
			option := t.Options[tag-1]
			r.members(r.ledger.child(a, insight.MemberEntry, option.Name), option, game.Items(), quantized.Items())
		}
	case model.Array:
		for i, item := range quantized.Items()[:min(len(quantized.Items()), len(game.Items()))] {
			r.compare(r.ledger.child(a, insight.MemberEntry, "item"), t.Elem, game.Items()[i], item)
		}
	case model.Map:
		if t.Elem.Kind.Axes() > 0 {
			r.book(r.ledger.child(a, insight.MemberEntry, "value"), t.Elem, state.Distance(t, game, quantized))
		}
	case model.Bool, model.Int, model.Float, model.Vec2, model.Vec3, model.Angle, model.Rotator, model.Normal,
		model.Quat, model.EnumKind, model.Flags, model.String, model.Bytes, model.Ref, model.ClassKind, model.Custom:
		if t.Kind == model.Int || t.Kind.Axes() > 0 {
			r.book(a, t, state.Distance(t, game, quantized))
			r.use(a, t, quantized)
		}
	}
}

func (r *rounding) book(a *account, t *model.Type, distance float64) {
	r.tallies.of(a).Error.Add(distance)
	r.ledger.entries[a.index].Degrees = t.Kind.InDegrees()
}

// members leaves out those that an `if` withholds: their `else` is a choice, not an error.
func (r *rounding) members(a *account, s *model.Struct, game, quantized []value.Value) {
	if len(game) != len(s.Fields) || len(quantized) != len(s.Fields) {
		return
	}
	for i, f := range s.Fields {
		r.env.Fields = quantized
		if f.Sent() && (f.If == nil || f.If.Bool(&r.env)) {
			r.compare(r.ledger.child(a, insight.MemberEntry, f.Name), f.Type, game[i], quantized[i])
		}
	}
}

func (r *rounding) use(a *account, t *model.Type, v value.Value) {
	if a.used == nil {
		a.used = &usage{entry: a.index}
		if t.IntRange != nil {
			a.used.allowed = []model.Range{t.IntRange.Floats()}
		} else if t.Precision > 0 {
			a.used.allowed = t.Ranges
		}
		for range a.used.allowed {
			a.used.seen = append(a.used.seen, model.Range{Lo: math.Inf(1), Hi: math.Inf(-1)})
		}
		r.ranges = append(r.ranges, a.used)
	}
	axes := v.Vec()
	if t.Kind == model.Int {
		axes[0] = t.Ints().Float(v.Int())
	}
	for i, seen := range a.used.seen {
		if axes[i] < seen.Lo || axes[i] > seen.Hi {
			a.used.seen[i] = model.Range{Lo: min(seen.Lo, axes[i]), Hi: max(seen.Hi, axes[i])}
			a.used.grown++
		}
	}
}
