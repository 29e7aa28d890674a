package layout

import (
	"slices"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// record codes a struct, or a call's arguments.
//
// Only sent members are stored. One with an `if` also has a word that says whether it is present, and holds its
// default while it is not: `else` is worked out on dequantizing. So no State, and thus no bit on the wire, comes
// from the receiver's float arithmetic.
type record struct {
	members  []member
	sent     []*member
	guarded  []*member // those with an `if`
	computed []*member // those with `derive` or `else`, each after what it reads
}

type member struct {
	part
	field   *model.Field
	present int          // the word that says so; -1 for a member with no `if`
	ifLabel *trace.Label // nil when the `if` takes no bit
	watched bool         // an `if`, `else` or `derive` reads it
	frames  bool         // an `if` that takes no bit depends on it
}

func (m *member) in(s State) bool { return m.present < 0 || s.Words[m.present] != 0 }

func (c *compiler) record(at *site, s *model.Struct) *node {
	rec := &record{members: make([]member, len(s.Fields))}
	n := &node{coder: rec}
	for i, f := range s.Fields {
		m := &rec.members[i]
		m.field, m.present, m.node = f, -1, placeholder()
		if !f.Sent() {
			continue
		}
		c.holder = Holder{Struct: s, Field: f}
		label := &trace.Label{Name: f.Name, Field: f, Type: f.Type}
		m.part = place(c.node(at.name+"."+f.Name, f.Type), label, &n.words, &n.blobs)
		rec.sent = append(rec.sent, m)
		if f.If != nil {
			m.present = n.words
			n.words++
			rec.guarded = append(rec.guarded, m)
			if !FreeIf(s, i) {
				m.ifLabel = &trace.Label{Name: "if " + f.Name}
			}
		}
	}
	c.link(at, rec, s)
	n.cost = rec.cost()
	n.initial = n.newState()
	for _, m := range rec.sent {
		m.of(n.initial).set(m.initial)
	}
	return n
}

// link notes which members the struct's expressions read.
func (c *compiler) link(at *site, rec *record, s *model.Struct) {
	for _, i := range ComputeOrder(s.Fields) {
		rec.computed = append(rec.computed, &rec.members[i])
	}
	var frame func(e *model.Expr)
	frame = func(e *model.Expr) {
		for _, i := range reads(e) {
			if m := &rec.members[i]; !m.frames {
				m.frames = true
				frame(formula(m.field))
			}
		}
	}
	for _, m := range rec.guarded {
		if m.ifLabel == nil {
			frame(m.field.If)
		}
	}
	for _, f := range s.Fields {
		for _, i := range slices.Concat(reads(f.If), reads(formula(f))) {
			m := &rec.members[i]
			if !m.watched && m.field.Local && m.field.Derive == nil { // stored nowhere, but seen as quantized
				m.node = c.node(at.name+"."+m.field.Name, m.field.Type)
			}
			m.watched = true
		}
	}
}

func (rec *record) cost() Cost {
	var c Cost
	for _, m := range rec.sent {
		own := m.cost.named(m.field.Name, m.field)
		if m.ifLabel != nil {
			c.add(framing(m.ifLabel.Name, exactly(1)))
		}
		if m.present >= 0 {
			own.Full = own.Full.optional()
			own.Change = own.Change.or(own.Full)
		}
		own.Change = own.Change.optional()
		c.add(own)
	}
	c.Change = c.Change.plus(maskBounds(len(rec.sent)))
	return c
}

// given returns a member of a struct value, which may be short of items.
func (m *member) given(items []value.Value) value.Value {
	if m.field.Index < len(items) {
		return items[m.field.Index]
	}
	return m.field.Type.Default
}

func (rec *record) quantize(ctx *Context, v value.Value, s State) bool {
	return rec.quantizeItems(ctx, v.Items(), s)
}

func (rec *record) quantizeItems(ctx *Context, items []value.Value, s State) bool {
	if len(rec.guarded) > 0 {
		return rec.quantizeGuarded(ctx, items, s)
	}
	changed := false
	for _, m := range rec.sent {
		changed = m.quantize(ctx, m.given(items), m.of(s)) || changed
	}
	return changed
}

// quantizeGuarded first takes every member as present, then tries each `if` in order.
func (rec *record) quantizeGuarded(ctx *Context, items []value.Value, s State) bool {
	next, values := ctx.pushState(len(s.Words), len(s.Blobs)), ctx.values.push(len(rec.members))
	next.set(s)
	unheard := ctx.unheard
	for _, m := range rec.sent {
		if m.present < 0 {
			m.quantize(ctx, m.given(items), m.of(next))
			continue
		}
		next.Words[m.present] = 1
		ctx.muted++ // what is not sent deserves no warning
		m.quantize(ctx, m.given(items), m.of(next))
		ctx.muted--
	}
	altered := ctx.unheard != unheard
	for i := range rec.members {
		switch m := &rec.members[i]; {
		case !m.watched || m.field.Derive != nil:
		case m.field.Local:
			values[i] = m.roundTrip(ctx, m.given(items))
		default:
			values[i] = m.dequantize(ctx, m.of(next))
		}
	}
	stale := true
	for _, m := range rec.guarded {
		if stale {
			rec.compute(ctx, next, values, false)
		}
		if stale = !m.field.If.Bool(ctx.on(values)); stale {
			next.Words[m.present] = 0
			m.of(next).set(m.initial)
			values[m.field.Index] = m.fallback(ctx)
		} else if altered {
			m.quantize(ctx, m.given(items), m.of(next))
		}
	}
	changed := s.update(next)
	ctx.values.pop(values)
	ctx.popState(next)
	return changed
}

// fallback is an absent member's value before any `else`, for the expressions that read it.
func (m *member) fallback(ctx *Context) value.Value {
	if !m.watched {
		return value.Value{}
	}
	return m.dequantize(ctx, m.initial)
}

// roundTrip returns v as it is once quantized, with no warning.
func (n *node) roundTrip(ctx *Context, v value.Value) value.Value {
	s := ctx.pushState(n.words, n.blobs)
	s.set(n.initial)
	ctx.muted++
	n.quantize(ctx, v, s)
	ctx.muted--
	v = n.dequantize(ctx, s)
	ctx.popState(s)
	return v
}

// compute fills in the members that are derived, or absent with an `else`: all, or those that others read.
func (rec *record) compute(ctx *Context, s State, values []value.Value, all bool) {
	for _, m := range rec.computed {
		switch {
		case !all && !m.watched:
		case m.field.Derive != nil:
			values[m.field.Index] = derive(ctx, m.field, values)
		case !m.in(s):
			values[m.field.Index] = m.otherwise(ctx, values)
		}
	}
}

func (m *member) otherwise(ctx *Context, values []value.Value) value.Value {
	return m.roundTrip(ctx, m.field.Else.Eval(ctx.on(values)))
}

func (rec *record) dequantize(ctx *Context, s State) value.Value {
	values := make([]value.Value, len(rec.members))
	for i := range rec.members {
		if m := &rec.members[i]; m.field.Sent() {
			values[i] = m.dequantize(ctx, m.of(s))
		} else {
			values[i] = m.field.Type.Default
		}
	}
	rec.compute(ctx, s, values, true)
	return value.List(values...)
}

// writePresence writes a member's `if` bit, if it has one, and reports whether the member is present.
func (m *member) writePresence(w *bitio.Writer, s State) bool {
	if m.ifLabel != nil {
		writeLabelled(w, m.ifLabel, bit(m.in(s)), 1)
	}
	return m.in(s)
}

// readPresence is writePresence for a reader. values holds the earlier members that framing depends on.
func (m *member) readPresence(r *bitio.Reader, ctx *Context, s State, values []value.Value) bool {
	if m.present < 0 {
		return true
	}
	var present bool
	if m.ifLabel != nil {
		present = r.Bool()
	} else {
		present = m.field.If.Bool(ctx.on(values))
	}
	if s.Words[m.present] = int64(bit(present)); !present {
		m.of(s).set(m.initial)
	}
	return present
}

// remember keeps a member that was just read, if framing depends on it.
func (m *member) remember(ctx *Context, s State, values []value.Value) {
	switch {
	case !m.frames:
	case m.in(s) || m.field.Else == nil:
		values[m.field.Index] = m.dequantize(ctx, m.of(s))
	default:
		values[m.field.Index] = m.otherwise(ctx, values)
	}
}

func (rec *record) write(w *bitio.Writer, ctx *Context, s State) {
	for _, m := range rec.sent {
		if m.writePresence(w, s) {
			m.writeSpan(w, ctx, m.of(s))
		}
	}
}

func (rec *record) read(r *bitio.Reader, ctx *Context, s State) {
	values := ctx.values.push(len(rec.members))
	for _, m := range rec.sent {
		if m.readPresence(r, ctx, s, values) {
			m.read(r, ctx, m.of(s))
		}
		m.remember(ctx, s, values)
	}
	ctx.values.pop(values)
}

// memberHistory leaves out a prior in which the member was absent.
func (m *member) memberHistory(h history) history {
	if h.pace.known() && !m.in(h.prior) {
		h.pace = pace{}
	}
	return m.historyOf(h)
}

func (rec *record) writeChange(w *bitio.Writer, ctx *Context, s State, h history) {
	mask := ctx.flags.push(len(rec.sent))[:0]
	for _, m := range rec.sent {
		if m.in(h.base) {
			mask = append(mask, m.in(s) && !m.same(s, h.base))
		}
	}
	w.Begin(changedLabel)
	writeMask(w, mask)
	w.End()
	entry := 0
	for _, m := range rec.sent {
		present := m.writePresence(w, s)
		if !m.in(h.base) {
			if present {
				m.writeSpan(w, ctx, m.of(s))
			}
			continue
		}
		if present && mask[entry] {
			m.writeChangeSpan(w, ctx, m.of(s), m.memberHistory(h))
		}
		entry++
	}
	ctx.flags.pop(mask)
}

func (rec *record) readChange(r *bitio.Reader, ctx *Context, s State, h history) {
	mask, values := ctx.flags.push(len(rec.sent))[:0], ctx.values.push(len(rec.members))
	for _, m := range rec.sent {
		if m.in(h.base) {
			mask = append(mask, false)
		}
	}
	readMask(r, mask)
	entry := 0
	for _, m := range rec.sent {
		held, own := m.in(h.base), m.memberHistory(h)
		switch present := m.readPresence(r, ctx, s, values); {
		case !present:
		case !held:
			m.read(r, ctx, m.of(s))
		case mask[entry]:
			m.readChange(r, ctx, m.of(s), own)
		default:
			m.of(s).set(own.base)
		}
		entry += int(bit(held))
		m.remember(ctx, s, values)
	}
	ctx.values.pop(values)
	ctx.flags.pop(mask)
}
