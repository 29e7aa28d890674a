package layout

import (
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// oneOf codes one of several structs, or null, in one blob whose count is the tag.
type oneOf struct {
	*site
	options []part
	tagBits uint
}

func (c *compiler) oneOf(at *site) *node {
	o := &oneOf{site: at, tagBits: bitio.Width(uint64(len(at.typ.Options)))}
	n := &node{coder: o, blobs: 1}
	n.cost.add(framing(tagLabel.Name, exactly(o.tagBits)))
	var full, change Bounds
	for _, s := range at.typ.Options {
		t := StructType(s)
		option := c.node(at.name+"."+s.Name, t)
		o.options = append(o.options, part{node: option, label: &trace.Label{Name: s.Name, Type: t}})
		full, change = full.or(option.cost.Full), change.or(option.cost.Change)
		n.cost.add(option.cost.named(s.Name, nil))
	}
	n.cost.Full = exactly(o.tagBits).plus(full)
	n.cost.Change = n.cost.Full.or(exactly(1).plus(n.cost.Full.or(change)))
	return n
}

func (o *oneOf) quantize(ctx *Context, v value.Value, s State) bool {
	tag, old := v.Int(), s.Blobs[0].orEmpty()
	if tag < 0 || tag > int64(len(o.options)) {
		ctx.warn(o.site, trace.Clamped, value.Value{})
		tag = 0
	}
	if tag == 0 {
		s.Blobs[0] = nil
		return old.count != 0
	}
	option, changed := &o.options[tag-1], int64(old.count) != tag
	next := ctx.pushState(option.words, option.blobs)
	if changed {
		next.set(option.initial)
	} else {
		next.set(old.items)
	}
	if changed = option.quantize(ctx, v, next) || changed; changed {
		s.Blobs[0] = &Blob{count: int(tag), items: next.Clone()}
	}
	ctx.popState(next)
	return changed
}

func (o *oneOf) dequantize(ctx *Context, s State) value.Value {
	b := s.Blobs[0]
	if b == nil {
		return value.Value{}
	}
	return value.Option(b.count-1, o.options[b.count-1].dequantize(ctx, b.items))
}

func (o *oneOf) write(w *bitio.Writer, ctx *Context, s State) {
	b := s.Blobs[0].orEmpty()
	writeLabelled(w, tagLabel, uint64(b.count), o.tagBits)
	if b.count > 0 {
		o.options[b.count-1].writeSpan(w, ctx, b.items)
	}
}

func (o *oneOf) read(r *bitio.Reader, ctx *Context, s State) {
	s.Blobs[0] = nil
	switch tag := int(r.Bits(o.tagBits)); {
	case tag > len(o.options):
		o.refuse(r, "a tag names no option")
	case tag > 0:
		option := &o.options[tag-1]
		b := &Blob{count: tag, items: option.newState()}
		option.read(r, ctx, b.items)
		s.Blobs[0] = b
	}
}

// optionHistory is for a baseline that is not null. The prior serves only if it holds the same option.
func optionHistory(h history) history {
	base := h.base.Blobs[0]
	if h.pace.known() && h.prior.Blobs[0].orEmpty().count == base.count {
		return history{base: base.items, prior: h.prior.Blobs[0].items, pace: h.pace}
	}
	return history{base: base.items}
}

func (o *oneOf) writeChange(w *bitio.Writer, ctx *Context, s State, h history) {
	if now, base := s.Blobs[0].orEmpty(), h.base.Blobs[0]; base != nil {
		writeLabelled(w, changedLabel, bit(now.count != base.count), 1)
		if now.count == base.count {
			o.options[now.count-1].writeChangeSpan(w, ctx, now.items, optionHistory(h))
			return
		}
	}
	o.write(w, ctx, s)
}

func (o *oneOf) readChange(r *bitio.Reader, ctx *Context, s State, h history) {
	base := h.base.Blobs[0]
	if base == nil || r.Bool() {
		o.read(r, ctx, s)
		return
	}
	option := &o.options[base.count-1]
	b := &Blob{count: base.count, items: option.newState()}
	option.readChange(r, ctx, b.items, optionHistory(h))
	s.Blobs[0] = b
}
