package layout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// list codes an array or a map, in one blob that holds its items end to end. A map's items are pairs, in order
// of their keys.
type list struct {
	*site
	layout     *Layout
	row        node // the size and default of one item
	key        *part
	item       part
	lengthBits uint
}

func (c *compiler) list(at *site) *node {
	t := at.typ
	l := &list{site: at, layout: c.layout}
	n := &node{coder: l, blobs: 1}
	least := t.Max
	if !t.Fixed {
		least, l.lengthBits = 0, bitio.Width(uint64(t.Max))
		n.cost.add(framing(lengthLabel.Name, exactly(l.lengthBits)))
	}
	add := func(name, path string, t *model.Type) part {
		p := place(c.node(path, t), &trace.Label{Name: name, Type: t}, &l.row.words, &l.row.blobs)
		l.row.initial.Words = append(l.row.initial.Words, p.initial.Words...)
		l.row.initial.Blobs = append(l.row.initial.Blobs, p.initial.Blobs...)
		l.row.cost.add(p.cost)
		n.cost.add(p.cost.named(name, nil))
		return p
	}
	if t.Kind == model.Map {
		key := add("key", at.name+".key", t.Key)
		l.key, l.item = &key, add("value", at.name, t.Elem)
	} else {
		l.item = add("item", at.name, t.Elem)
	}
	n.cost.Full = exactly(l.lengthBits).plus(l.row.cost.Full.times(least, t.Max))
	n.cost.Change = exactly(1).plus(n.cost.Full.optional())
	return n
}

func (l *list) at(b *Blob, i int) State { return l.row.at(b.items, i) }

// compareKeys orders two of a map's pairs.
func (l *list) compareKeys(a, b State) int {
	if l.key.words > 0 {
		return cmp.Compare(a.Words[0], b.Words[0])
	}
	return strings.Compare(a.Blobs[0].orEmpty().text.Text(), b.Blobs[0].orEmpty().text.Text())
}

func (l *list) quantize(ctx *Context, v value.Value, s State) bool {
	given, old := v.Items(), s.Blobs[0].orEmpty()
	count := min(len(given), l.typ.Max)
	if l.typ.Fixed {
		count = l.typ.Max
	}
	rows := ctx.pushState(count*l.row.words, count*l.row.blobs)
	rows.set(old.items) // so that the blobs of items that did not change are kept
	for i := old.count; i < count; i++ {
		l.row.at(rows, i).set(l.row.initial)
	}
	if l.key != nil {
		count = l.quantizePairs(ctx, given, rows, count)
	} else {
		for i := range count {
			if i < len(given) {
				l.item.quantize(ctx, given[i], l.row.at(rows, i))
			} else {
				l.row.at(rows, i).set(l.row.initial)
			}
		}
	}
	if count < len(given) {
		ctx.warn(l.site, trace.Truncated, v)
	}
	next := State{rows.Words[:count*l.row.words], rows.Blobs[:count*l.row.blobs]}
	changed := count != old.count || !next.equal(old.items)
	if changed {
		if s.Blobs[0] = nil; count > 0 {
			s.Blobs[0] = &Blob{count: count, items: next.Clone()}
		}
	}
	ctx.popState(rows)
	return changed
}

func pairOf(v value.Value) (key, item value.Value) {
	if pair := v.Items(); len(pair) == 2 {
		return pair[0], pair[1]
	}
	return key, item
}

// quantizePairs fills up to most rows in order of key, and returns how many. Of keys that quantize alike, the
// first stays.
func (l *list) quantizePairs(ctx *Context, pairs []value.Value, rows State, most int) (count int) {
	order := ctx.ints.push(len(pairs))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int {
		a, _ := pairOf(pairs[i])
		b, _ := pairOf(pairs[j])
		return cmp.Or(cmp.Compare(a.Int(), b.Int()), strings.Compare(a.Text(), b.Text()), i-j)
	})
	for _, i := range order {
		if count == most {
			break
		}
		key, item := pairOf(pairs[i])
		row := l.row.at(rows, count)
		l.key.quantize(ctx, key, l.key.of(row))
		if count == 0 || l.compareKeys(l.row.at(rows, count-1), row) < 0 {
			l.item.quantize(ctx, item, l.item.of(row))
			count++
		}
	}
	ctx.ints.pop(order)
	return count
}

func (l *list) dequantize(ctx *Context, s State) value.Value {
	b := s.Blobs[0].orEmpty()
	items := make([]value.Value, b.count)
	for i := range items {
		row := l.at(b, i)
		if items[i] = l.item.dequantize(ctx, l.item.of(row)); l.key != nil {
			items[i] = value.List(l.key.dequantize(ctx, l.key.of(row)), items[i])
		}
	}
	return value.List(items...)
}

func (l *list) write(w *bitio.Writer, ctx *Context, s State) {
	b := s.Blobs[0].orEmpty()
	if !l.typ.Fixed {
		writeLabelled(w, lengthLabel, uint64(b.count), l.lengthBits)
	}
	for i := range b.count {
		l.writeRow(w, ctx, l.at(b, i))
	}
}

func (l *list) writeRow(w *bitio.Writer, ctx *Context, row State) {
	if l.key != nil {
		l.key.writeSpan(w, ctx, l.key.of(row))
	}
	l.item.writeSpan(w, ctx, l.item.of(row))
}

func (l *list) readRow(r *bitio.Reader, ctx *Context, row State) {
	if l.key != nil {
		l.key.read(r, ctx, l.key.of(row))
	}
	l.item.read(r, ctx, l.item.of(row))
}

func (l *list) readLength(r *bitio.Reader) int {
	if l.typ.Fixed {
		return l.typ.Max
	}
	return int(r.Bits(l.lengthBits))
}

// newBlob makes room for count items, once it is sure that the stream is long enough to hold those beyond the
// held ones. It returns nil for none, and on failure.
func (l *list) newBlob(r *bitio.Reader, count, held int) *Blob {
	if count > l.typ.Max {
		l.refuse(r, "it is longer than its max")
	} else if each := l.row.cost.Full.Min; each > 0 && unit.Bits(count-held) > r.Left()/each {
		r.Fail(bitio.ErrShort)
	}
	if count == 0 || r.Err() != nil {
		return nil
	}
	return &Blob{count: count, items: State{make([]int64, count*l.row.words), make([]*Blob, count*l.row.blobs)}}
}

// finish stores a blob that was read, if all is well.
func (l *list) finish(r *bitio.Reader, b *Blob, s State) {
	for i := 1; l.key != nil && i < b.orEmpty().count; i++ {
		if l.compareKeys(l.at(b, i-1), l.at(b, i)) >= 0 {
			l.refuse(r, "a map's keys are out of order")
		}
	}
	if s.Blobs[0] = b; r.Err() != nil {
		s.Blobs[0] = nil
	}
}

func (l *list) read(r *bitio.Reader, ctx *Context, s State) {
	b := l.newBlob(r, l.readLength(r), 0)
	for i := 0; i < b.orEmpty().count && r.Err() == nil; i++ {
		l.readRow(r, ctx, l.at(b, i))
	}
	l.finish(r, b, s)
}
