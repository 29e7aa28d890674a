package wire1

import (
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
)

// oneOf codes one of several structs, or null.
type oneOf struct {
	*state.OneOf
	options []Part
	tagBits uint
}

func (s *Schema) oneOf(form *state.OneOf) (Coder, Cost) {
	o := &oneOf{OneOf: form, tagBits: bitio.Width(uint64(len(form.Options)))}
	var cost Cost
	cost.add(framing(tagLabel.Name, exactly(o.tagBits)))
	var full, change Bounds
	for _, layout := range form.Options {
		option := s.part(layout)
		o.options = append(o.options, option)
		full, change = full.or(option.Cost.Full), change.or(option.Cost.Change)
		cost.add(option.Cost.named(option.Label.Name, nil))
	}
	cost.Full = exactly(o.tagBits).plus(full)
	cost.Change = cost.Full.or(exactly(1).plus(cost.Full.or(change)))
	return o, cost
}

func (o *oneOf) Write(w *bitio.Writer, ctx *Context, s state.State) {
	b := s.Blobs[0].OrEmpty()
	writeLabelled(w, tagLabel, uint64(b.Count), o.tagBits)
	if b.Count > 0 {
		o.options[b.Count-1].WriteSpan(w, ctx, b.Items)
	}
}

func (o *oneOf) Read(r *bitio.Reader, ctx *Context, s state.State) {
	s.Blobs[0] = nil
	tag := int(r.Bits(o.tagBits))
	switch {
	case tag > len(o.options):
		Refuse(r, o.Site, "a tag names no option")
	case tag > 0:
		option := &o.options[tag-1]
		b := &state.Blob{Count: tag, Items: option.NewState()}
		option.Read(r, ctx, b.Items)
		s.Blobs[0] = b
	}
}

// optionHistory is for a baseline that is not null. It goes back as far as the states hold the same option.
func optionHistory(h History) History {
	tag := h.States[0].Blobs[0].Count
	h = h.while(func(s state.State) bool { return s.Blobs[0].OrEmpty().Count == tag })
	for i := range h.Depth {
		h.States[i] = h.States[i].Blobs[0].Items
	}
	return h
}

func (o *oneOf) WriteChange(w *bitio.Writer, ctx *Context, s state.State, h History) {
	now, base := s.Blobs[0].OrEmpty(), h.States[0].Blobs[0]
	if base != nil {
		writeLabelled(w, changedLabel, bit(now.Count != base.Count), 1)
		if now.Count == base.Count {
			o.options[now.Count-1].WriteChangeSpan(w, ctx, now.Items, optionHistory(h))
			return
		}
	}
	o.Write(w, ctx, s)
}

func (o *oneOf) ReadChange(r *bitio.Reader, ctx *Context, s state.State, h History) {
	base := h.States[0].Blobs[0]
	if base == nil || r.Bool() {
		o.Read(r, ctx, s)
		return
	}
	option := &o.options[base.Count-1]
	b := &state.Blob{Count: base.Count, Items: option.NewState()}
	option.ReadChange(r, ctx, b.Items, optionHistory(h))
	s.Blobs[0] = b
}
