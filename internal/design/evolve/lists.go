package evolve

import (
	"cmp"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// list is a view of an array, a vector, flags or a single name as a list of items.
type list struct {
	item  *model.Type
	most  int
	items func(value.Value) []value.Value
}

func asList(t *model.Type) list {
	switch {
	case t.Kind == model.Array:
		return list{t.Elem, t.Max, value.Value.Items}
	case t.Kind == model.Flags:
		return list{&model.Type{Kind: model.EnumKind, Enum: t.Enum}, len(t.Enum.Values), func(v value.Value) (set []value.Value) {
			for i := range t.Enum.Values {
				if v.Flag(i) {
					set = append(set, value.Int(int64(i)))
				}
			}
			return set
		}}
	case t.Kind.Axes() > 1:
		return list{anyFloat, t.Kind.Axes(), func(v value.Value) (axes []value.Value) {
			for axis := range t.Kind.Axes() {
				axes = append(axes, value.Float(v.Axis(axis)))
			}
			return axes
		}}
	}
	return list{t, 1, func(v value.Value) []value.Value { return []value.Value{v} }}
}

// cuts reports whether the reader keeps only the first Max items of a list.
func (c *compiler) cuts(to *model.Type) bool { return c.Medium == Wire || to.Fixed }

func (c *compiler) toArray(path string, from, to *model.Type) (conversion, bool) {
	written := asList(from)
	tooLong := c.cuts(to) && written.most > to.Max
	if tooLong {
		c.lose(path, itemsCut, to.Max)
	}
	convert, possible := c.conversion(path, written.item, to.Elem)
	mayBeShort := to.Fixed && (!from.Fixed || from.Max < to.Max)
	if !possible || from.Kind == model.Array && convert == nil && !tooLong && !mayBeShort {
		return nil, possible
	}
	return func(v value.Value) (value.Value, bool) {
		given := written.items(v)
		count := len(given)
		if to.Fixed || c.cuts(to) && count > to.Max {
			count = to.Max
		}
		items := make([]value.Value, count)
		for i := range items {
			items[i] = to.Elem.Default
			if i < len(given) {
				items[i] = convert.or(given[i], to.Elem.Default)
			}
		}
		return value.List(items...), true
	}, true
}

func (c *compiler) toFlags(path string, from, to *model.Type) (conversion, bool) {
	written := asList(from)
	for written.item.Serializer != nil && written.item.Serializer.Like != nil && c.Medium != Wire {
		written.item = written.item.Serializer.Like
	}
	if !c.Medium.Converts(written.item.Kind, model.EnumKind) {
		return c.impossible(path, from, to)
	}
	convert := c.toEnum(path, written.item, to.Enum, flagUnknown)
	if from.Kind == model.Flags && convert == nil {
		return nil, true
	}
	return func(v value.Value) (set value.Value, ok bool) {
		for _, item := range written.items(v) {
			flag, known := convert.apply(item)
			if known && flag.Int() >= 0 && flag.Int() < int64(len(to.Enum.Values)) {
				set = set.WithFlag(int(flag.Int()))
			}
		}
		return set, true
	}, true
}

// toMap drops a pair whose key has no place. Of keys that become the same, the first stays. Like a decoded map, the
// result is in order of key.
func (c *compiler) toMap(path string, from, to *model.Type) (conversion, bool) {
	tooLong := c.cuts(to) && from.Max > to.Max
	if tooLong {
		c.lose(path, itemsCut, to.Max)
	}
	convertKey, keysPossible := c.conversion(path, from.Key, to.Key)
	convertItem, itemsPossible := c.conversion(path, from.Elem, to.Elem)
	possible := keysPossible && itemsPossible
	if !possible || convertKey == nil && convertItem == nil && !tooLong {
		return nil, possible
	}
	bias := to.Key.Ints().Bias()
	byKey := func(a, b value.Value) int {
		x, y := a.Items()[0], b.Items()[0]
		return cmp.Or(cmp.Compare(x.Int()^bias, y.Int()^bias), strings.Compare(x.Text(), y.Text()))
	}
	return func(v value.Value) (value.Value, bool) {
		var pairs []value.Value
		for _, pair := range v.Items() {
			key, known := convertKey.apply(pair.Items()[0])
			if known {
				pairs = append(pairs, value.List(key, convertItem.or(pair.Items()[1], to.Elem.Default)))
			}
		}
		slices.SortStableFunc(pairs, byKey)
		pairs = slices.CompactFunc(pairs, func(a, b value.Value) bool { return byKey(a, b) == 0 })
		if tooLong {
			pairs = pairs[:min(len(pairs), to.Max)]
		}
		return value.List(pairs...), true
	}, true
}
