// Package itemdiff finds the items that differ between two values of an array or a map.
package itemdiff

import "github.com/repwright/repwright/internal/design/value"

// Kind is what happened to an item.
type Kind uint8

// The kinds of change.
const (
	Added Kind = iota
	Changed
	Removed
)

// Change is one item's. An array's Key is an int: the index in the new array, or in the old one for an item
// that was removed.
type Change struct {
	Kind          Kind
	Key, Old, New value.Value
}

// Map returns the removals in the old map's order, then the other changes in the new one's.
func Map(before, after []value.Value) (changes []Change) {
	had, has := index(before), index(after)
	for _, pair := range before {
		if key, item := split(pair); has[keyOf(key)] == nil {
			changes = append(changes, Change{Kind: Removed, Key: key, Old: item})
		}
	}
	for _, pair := range after {
		key, item := split(pair)
		old := had[keyOf(key)]
		if old == nil {
			changes = append(changes, Change{Kind: Added, Key: key, New: item})
		} else if !value.Equal(*old, item) {
			changes = append(changes, Change{Kind: Changed, Key: key, Old: *old, New: item})
		}
	}
	return changes
}

type mapKey struct {
	number int64
	text   string
}

func keyOf(v value.Value) mapKey { return mapKey{v.Int(), v.Text()} }

func split(pair value.Value) (key, item value.Value) { return pair.Items()[0], pair.Items()[1] }

func index(pairs []value.Value) map[mapKey]*value.Value {
	items := make(map[mapKey]*value.Value, len(pairs))
	for _, pair := range pairs {
		items[keyOf(pair.Items()[0])] = &pair.Items()[1]
	}
	return items
}

// Array returns the changes that turn one array into another, in order. It keeps as many items as it can, so that an
// item that only moved up or down because of others is no change. Between two kept items, what went and what came
// are paired as changes, and the rest are removed or added.
func Array(before, after []value.Value) (changes []Change) {
	key := func(i int) value.Value { return value.Int(int64(i)) }
	i, j := 0, 0
	for _, kept := range append(keptItems(before, after), match{len(before), len(after)}) {
		for ; i < kept.before && j < kept.after; i, j = i+1, j+1 {
			if !value.Equal(before[i], after[j]) {
				changes = append(changes, Change{Kind: Changed, Key: key(j), Old: before[i], New: after[j]})
			}
		}
		for ; i < kept.before; i++ {
			changes = append(changes, Change{Kind: Removed, Key: key(i), Old: before[i]})
		}
		for ; j < kept.after; j++ {
			changes = append(changes, Change{Kind: Added, Key: key(j), New: after[j]})
		}
		i, j = i+1, j+1
	}
	return changes
}
