package state

import (
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// Record is the form of a struct, or of a call's arguments.
//
// Only sent members are stored. One with an `if` also has a word that says whether it is present, and holds its
// default while it is not: `else` is worked out on dequantizing. So no State, and thus no bit on the wire, comes
// from the receiver's float arithmetic.
type Record struct {
	*Site
	Members []Member
	Sent    []*Member

	guarded  []*Member // those with an `if`
	computed []*Member // those with `derive` or `else`, each after the members that it reads
}

// Member is one of a Record's.
type Member struct {
	Part
	Field   *model.Field
	Present int  // the word that says whether it is present; -1 for a member with no `if`
	FreeIf  bool // its `if` takes no bit
	Frames  bool // an `if` that takes no bit depends on it

	read  bool // an `if`, `else` or `derive` reads it
	feeds bool // a `derive`, or the `else` of an earlier member, reads it
}

// In reports whether the member is present in a state of its struct.
func (m *Member) In(s State) bool { return m.Present < 0 || s.Words[m.Present] != 0 }

// Holds evaluates the member's `if` on the values of its struct's members.
func (m *Member) Holds(ctx *Context, values []value.Value) bool {
	return m.Field.If.Bool(ctx.on(values))
}

func (c *compiler) record(at *Site) *Node {
	s := at.Type.Struct
	rec := &Record{Site: at, Members: make([]Member, len(s.Fields))}
	n := &Node{Form: rec}
	freeIfs := model.FreeIfs(s.Fields)
	for i, f := range s.Fields {
		m := &rec.Members[i]
		m.Field, m.Present, m.Node = f, -1, placeholder()
		if !f.Sent() {
			continue
		}
		c.holder = Holder{Struct: s, Field: f}
		m.Part = n.place(c.node(at.Name+"."+f.Name, f.Type), &trace.Label{Name: f.Name, Field: f, Type: f.Type})
		rec.Sent = append(rec.Sent, m)
		if f.If != nil {
			m.Present, m.FreeIf = n.Words, freeIfs[i]
			n.Words++
			rec.guarded = append(rec.guarded, m)
		}
	}
	c.link(rec, s)
	n.Default = n.NewState()
	for _, m := range rec.Sent {
		m.Of(n.Default).Set(m.Default)
	}
	return n
}

// link notes which members the struct's expressions read.
func (c *compiler) link(rec *Record, s *model.Struct) {
	for _, i := range model.ComputeOrder(s.Fields) {
		rec.computed = append(rec.computed, &rec.Members[i])
	}
	for _, m := range rec.guarded {
		if m.FreeIf {
			rec.markFraming(m.Field.If)
			c.needReadable(rec, m.Field.If)
		}
	}
	for _, m := range rec.Sent {
		if m.Frames {
			c.needReadable(rec, m.Field.Formula())
		}
	}
	standIns := c.standIns
	for _, f := range s.Fields {
		for _, i := range slices.Concat(f.If.FieldsRead(), f.Formula().FieldsRead()) {
			m := &rec.Members[i]
			if !m.read && m.Field.Local && m.Field.Derive == nil { // it is stored nowhere, but is read as quantized
				m.Node = c.node(rec.Name+"."+m.Field.Name, m.Field.Type)
			}
			m.read = true
		}
		for _, i := range f.Formula().FieldsRead() {
			if f.Derive != nil || f.Index < i { // a later member's `else` runs only once its own `if` has been tried
				rec.Members[i].feeds = true
			}
		}
	}
	c.standIns = standIns // one that is never sent makes no cost an estimate
}

// needReadable fails if an expression that says which members are sent reads a custom value that is skipped.
func (c *compiler) needReadable(rec *Record, e *model.Expr) {
	if e == nil || len(c.layout.skipped) == 0 {
		return
	}
	e.Tree.Walk(func(n *model.Node) {
		if n.Field == nil {
			return
		}
		t := n.Field.Type
		for t.Elem != nil {
			t = t.Elem
		}
		if c.layout.skipped[t.Serializer] {
			c.fail(rec.Site, "an `if` reads %s, which needs version %d of serializer %q", n.Field.Name, t.Serializer.Version, t.Serializer.Name)
		}
	})
}

func (rec *Record) markFraming(e *model.Expr) {
	for _, i := range e.FieldsRead() {
		m := &rec.Members[i]
		if !m.Frames {
			m.Frames = true
			rec.markFraming(m.Field.Formula())
		}
	}
}

// given returns a member of a struct value, which may be short of items.
func (m *Member) given(items []value.Value) value.Value {
	if m.Field.Index < len(items) {
		return items[m.Field.Index]
	}
	return m.Field.Type.Default
}

// Quantize implements Form.
func (rec *Record) Quantize(ctx *Context, v value.Value, s State) bool {
	return rec.QuantizeItems(ctx, v.Items(), s)
}

// QuantizeItems is Quantize for a struct that is given as its members.
func (rec *Record) QuantizeItems(ctx *Context, items []value.Value, s State) bool {
	if len(rec.guarded) > 0 {
		return rec.quantizeGuarded(ctx, items, s)
	}
	changed := false
	for _, m := range rec.Sent {
		changed = m.Quantize(ctx, m.given(items), m.Of(s)) || changed
	}
	return changed
}

// quantizeGuarded first takes every member as present, then tries each `if` in order.
func (rec *Record) quantizeGuarded(ctx *Context, items []value.Value, s State) bool {
	next, values := ctx.PushState(Size{len(s.Words), len(s.Blobs)}), ctx.Values.Push(len(rec.Members))
	next.Set(s)
	dropped := ctx.dropped
	for _, m := range rec.Sent {
		if m.Present < 0 {
			m.Quantize(ctx, m.given(items), m.Of(next))
			continue
		}
		next.Words[m.Present] = 1
		ctx.Mute() // what is not sent deserves no warning
		m.Quantize(ctx, m.given(items), m.Of(next))
		ctx.Unmute()
	}
	altered := ctx.dropped != dropped
	for i := range rec.Members {
		m := &rec.Members[i]
		switch {
		case !m.read || m.Field.Derive != nil:
		case m.Field.Local:
			values[i] = m.RoundTrip(ctx, m.given(items))
		default:
			values[i] = m.Dequantize(ctx, m.Of(next))
		}
	}
	stale := true
	for _, m := range rec.guarded {
		if stale {
			rec.compute(ctx, next, values, false)
		}
		absent := !m.Holds(ctx, values)
		stale = absent && m.feeds
		if absent {
			next.Words[m.Present] = 0
			m.Of(next).Set(m.Default)
			values[m.Field.Index] = m.fallback(ctx)
			if !stale && m.read && m.Field.Else != nil { // no other member changes with it
				values[m.Field.Index] = m.Otherwise(ctx, values)
			}
		} else if altered {
			m.Quantize(ctx, m.given(items), m.Of(next))
		}
	}
	changed := !s.Equal(next)
	s.Set(next)
	ctx.Values.Pop(values)
	ctx.PopState(next)
	return changed
}

// fallback is an absent member's value before any `else`, for the expressions that read it.
func (m *Member) fallback(ctx *Context) value.Value {
	if !m.read {
		return value.Value{}
	}
	return m.Dequantize(ctx, m.Default)
}

// compute fills in the members that are derived, or absent with an `else`: all, or those that others read.
func (rec *Record) compute(ctx *Context, s State, values []value.Value, all bool) {
	for _, m := range rec.computed {
		switch {
		case !all && !m.read:
		case m.Field.Derive != nil:
			values[m.Field.Index] = derive(ctx, m.Field, values)
		case !m.In(s):
			values[m.Field.Index] = m.Otherwise(ctx, values)
		}
	}
}

// Otherwise returns the value of an absent member that has an `else`.
func (m *Member) Otherwise(ctx *Context, values []value.Value) value.Value {
	return m.RoundTrip(ctx, m.Field.Else.Eval(ctx.on(values)))
}

// Dequantize implements Form.
func (rec *Record) Dequantize(ctx *Context, s State) value.Value {
	return value.List(rec.DequantizeItems(ctx, s)...)
}

// DequantizeItems is Dequantize, but returns the members.
func (rec *Record) DequantizeItems(ctx *Context, s State) []value.Value {
	values := make([]value.Value, len(rec.Members))
	for i := range rec.Members {
		m := &rec.Members[i]
		if m.Field.Sent() {
			values[i] = m.Dequantize(ctx, m.Of(s))
		} else {
			values[i] = m.Field.Type.Default
		}
	}
	rec.compute(ctx, s, values, true)
	return values
}
