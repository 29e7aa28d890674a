package state

import (
	"cmp"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// List is the form of an array or a map: one blob that holds its items end to end. A map's items are pairs, in
// order of their keys.
type List struct {
	*Site
	Row  Size  // of one item, or one pair
	Key  *Part // nil for an array
	Item Part

	defaultRow State
}

func (c *compiler) list(at *Site) *Node {
	l := &List{Site: at}
	add := func(name, path string, t *model.Type) Part {
		p := l.Row.place(c.node(path, t), &trace.Label{Name: name, Type: t})
		l.defaultRow.Words = append(l.defaultRow.Words, p.Default.Words...)
		l.defaultRow.Blobs = append(l.defaultRow.Blobs, p.Default.Blobs...)
		return p
	}
	if at.Type.Kind == model.Map {
		l.Key = new(add("key", at.Name+".key", at.Type.Key))
		l.Item = add("value", at.Name, at.Type.Elem)
	} else {
		l.Item = add("item", at.Name, at.Type.Elem)
	}
	return &Node{Form: l, Size: Size{Blobs: 1}}
}

// At returns the i-th item or pair of a list.
func (l *List) At(b *Blob, i int) State { return l.Row.At(b.Items, i) }

// CompareKeys orders two of a map's pairs.
func (l *List) CompareKeys(a, b State) int {
	if l.Key.Words > 0 {
		return cmp.Compare(a.Words[0], b.Words[0])
	}
	return strings.Compare(a.Blobs[0].OrEmpty().Text.Text(), b.Blobs[0].OrEmpty().Text.Text())
}

// Quantize implements Form.
func (l *List) Quantize(ctx *Context, v value.Value, s State) bool {
	given, old := v.Items(), s.Blobs[0].OrEmpty()
	count := min(len(given), l.Type.Max)
	if l.Type.Fixed {
		count = l.Type.Max
	}
	rows := ctx.PushState(Size{count * l.Row.Words, count * l.Row.Blobs})
	rows.Set(old.Items) // so that the blobs of items that did not change are kept
	for i := old.Count; i < count; i++ {
		l.Row.At(rows, i).Set(l.defaultRow)
	}
	if l.Key != nil {
		count = l.quantizePairs(ctx, given, rows, count)
	} else {
		for i := range count {
			if i < len(given) {
				l.Item.Quantize(ctx, given[i], l.Row.At(rows, i))
			} else {
				l.Row.At(rows, i).Set(l.defaultRow)
			}
		}
	}
	if count < len(given) {
		ctx.warn(l.Site, trace.Truncated, v)
	}
	next := State{rows.Words[:count*l.Row.Words], rows.Blobs[:count*l.Row.Blobs]}
	changed := count != old.Count || !next.Equal(old.Items)
	if changed {
		s.Blobs[0] = nil
		if count > 0 {
			s.Blobs[0] = &Blob{Count: count, Items: next.Clone()}
		}
	}
	ctx.PopState(rows)
	return changed
}

func pairOf(v value.Value) (key, item value.Value) {
	pair := v.Items()
	if len(pair) == 2 {
		return pair[0], pair[1]
	}
	return key, item
}

// quantizePairs fills up to most rows in order of key, and returns how many. Of keys that quantize alike, the
// first stays.
func (l *List) quantizePairs(ctx *Context, pairs []value.Value, rows State, most int) (count int) {
	order := ctx.Ints.Push(len(pairs))
	for i := range order {
		order[i] = i
	}
	bias := l.Type.Key.Ints().Bias()
	slices.SortFunc(order, func(i, j int) int {
		a, _ := pairOf(pairs[i])
		b, _ := pairOf(pairs[j])
		return cmp.Or(cmp.Compare(a.Int()^bias, b.Int()^bias), strings.Compare(a.Text(), b.Text()), i-j)
	})
	for _, i := range order {
		if count == most {
			break
		}
		key, item := pairOf(pairs[i])
		row := l.Row.At(rows, count)
		l.Key.Quantize(ctx, key, l.Key.Of(row))
		if count == 0 || l.CompareKeys(l.Row.At(rows, count-1), row) < 0 {
			l.Item.Quantize(ctx, item, l.Item.Of(row))
			count++
		}
	}
	ctx.Ints.Pop(order)
	return count
}

// Dequantize implements Form.
func (l *List) Dequantize(ctx *Context, s State) value.Value {
	b := s.Blobs[0].OrEmpty()
	items := make([]value.Value, b.Count)
	for i := range items {
		row := l.At(b, i)
		items[i] = l.Item.Dequantize(ctx, l.Item.Of(row))
		if l.Key != nil {
			items[i] = value.List(l.Key.Dequantize(ctx, l.Key.Of(row)), items[i])
		}
	}
	return value.List(items...)
}
