package wire1

import (
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/unit"
)

// list codes an array or a map.
type list struct {
	*state.List
	key        *Part // nil for an array
	item       Part
	rowBits    Bounds // of a full item, or a full pair
	lengthBits uint
}

func (s *Schema) list(form *state.List) (Coder, Cost) {
	t := form.Type
	l := &list{List: form}
	var cost Cost
	least := t.Max
	if !t.Fixed {
		least, l.lengthBits = 0, bitio.Width(uint64(t.Max))
		cost.add(framing(lengthLabel.Name, exactly(l.lengthBits)))
	}
	add := func(layout state.Part) Part {
		p := s.part(layout)
		l.rowBits = l.rowBits.plus(p.Cost.Full)
		cost.add(p.Cost.named(p.Label.Name, nil))
		return p
	}
	if form.Key != nil {
		l.key = new(add(*form.Key))
	}
	l.item = add(form.Item)
	cost.Full = exactly(l.lengthBits).plus(l.rowBits.times(least, t.Max))
	cost.Change = exactly(1).plus(cost.Full.optional())
	return l, cost
}

func (l *list) Write(w *bitio.Writer, ctx *Context, s state.State) {
	b := s.Blobs[0].OrEmpty()
	if !l.Type.Fixed {
		writeLabelled(w, lengthLabel, uint64(b.Count), l.lengthBits)
	}
	for i := range b.Count {
		l.writeRow(w, ctx, l.At(b, i))
	}
}

func (l *list) writeRow(w *bitio.Writer, ctx *Context, row state.State) {
	if l.key != nil {
		l.key.WriteSpan(w, ctx, l.key.Of(row))
	}
	l.item.WriteSpan(w, ctx, l.item.Of(row))
}

func (l *list) readRow(r *bitio.Reader, ctx *Context, row state.State) {
	if l.key != nil {
		l.key.Read(r, ctx, l.key.Of(row))
	}
	l.item.Read(r, ctx, l.item.Of(row))
}

func (l *list) readLength(r *bitio.Reader) int {
	if l.Type.Fixed {
		return l.Type.Max
	}
	return int(r.Bits(l.lengthBits))
}

// newBlob makes room for count items, once it is sure that the stream is long enough to hold those beyond the
// held ones. It returns nil for none, and on failure.
func (l *list) newBlob(r *bitio.Reader, count, held int) *state.Blob {
	each := l.rowBits.Min
	if count > l.Type.Max {
		Refuse(r, l.Site, "it is longer than its max")
	} else if each > 0 && unit.Bits(count-held) > r.Left()/each {
		r.Fail(bitio.ErrShort)
	}
	if count == 0 || r.Err() != nil {
		return nil
	}
	return &state.Blob{Count: count, Items: state.Size{Words: count * l.Row.Words, Blobs: count * l.Row.Blobs}.NewState()}
}

// finish stores a blob that was read, if all is well.
func (l *list) finish(r *bitio.Reader, b *state.Blob, s state.State) {
	for i := 1; l.key != nil && i < b.OrEmpty().Count; i++ {
		if l.CompareKeys(l.At(b, i-1), l.At(b, i)) >= 0 {
			Refuse(r, l.Site, "a map's keys are out of order")
		}
	}
	s.Blobs[0] = b
	if r.Err() != nil {
		s.Blobs[0] = nil
	}
}

func (l *list) Read(r *bitio.Reader, ctx *Context, s state.State) {
	b := l.newBlob(r, l.readLength(r), 0)
	for i := 0; i < b.OrEmpty().Count && r.Err() == nil; i++ {
		l.readRow(r, ctx, l.At(b, i))
	}
	l.finish(r, b, s)
}
