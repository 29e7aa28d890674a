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
		if old := had[keyOf(key)]; old == nil {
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

// maxCells bounds the table of an alignment. Beyond it, the differing middles are compared by position.
const maxCells = 1 << 21

// Array returns the fewest changes that turn one array into another, in order, so that an item that only
// moved up or down because of others is no change.
func Array(before, after []value.Value) (changes []Change) {
	start := 0
	for start < min(len(before), len(after)) && value.Equal(before[start], after[start]) {
		start++
	}
	a, b := before[start:], after[start:]
	for len(a) > 0 && len(b) > 0 && value.Equal(a[len(a)-1], b[len(b)-1]) {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	cost := align(a, b)
	key := func(i int) value.Value { return value.Int(int64(start + i)) }
	for i, j := 0, 0; i < len(a) || j < len(b); {
		switch {
		case i < len(a) && j < len(b) && value.Equal(a[i], b[j]):
			i, j = i+1, j+1
		case i < len(a) && j < len(b) && (cost == nil || cost[i][j] == cost[i+1][j+1]+1):
			changes = append(changes, Change{Kind: Changed, Key: key(j), Old: a[i], New: b[j]})
			i, j = i+1, j+1
		case j == len(b) || i < len(a) && cost[i][j] == cost[i+1][j]+1:
			changes = append(changes, Change{Kind: Removed, Key: key(i), Old: a[i]})
			i++
		default:
			changes = append(changes, Change{Kind: Added, Key: key(j), New: b[j]})
			j++
		}
	}
	return changes
}

// align returns the edit distance from each a[i:] to each b[j:], or nil when that would take too long.
func align(a, b []value.Value) [][]int32 {
	width := len(b) + 1
	if len(a)+1 > maxCells/width {
		return nil
	}
	cells := make([]int32, (len(a)+1)*width)
	cost := make([][]int32, len(a)+1)
	for i := len(a); i >= 0; i-- {
		cost[i] = cells[i*width : (i+1)*width]
		for j := len(b); j >= 0; j-- {
			switch {
			case i == len(a) || j == len(b):
				cost[i][j] = int32(len(a) - i + len(b) - j)
			case value.Equal(a[i], b[j]):
				cost[i][j] = cost[i+1][j+1]
			default:
				cost[i][j] = 1 + min(cost[i+1][j+1], cost[i+1][j], cost[i][j+1])
			}
		}
	}
	return cost
}
