package form

import (
	"slices"

	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/text/yamldoc"
)

// builder adds to a form the rows for the keys of one map.
type builder struct {
	File
	rows *[]Row
	item Item // whose form it is
	base Item // the map

	// table has the map's keys, and variant says which of them apply. It is nil if the file chooses the keys.
	table   *keys.Map
	variant string

	// short is the key that the map stands for when it is written as a single word, as `type` in `health: int`.
	short string
	// fallbacks are the maps whose keys hold where this one has none: a class's ancestors, or named types.
	fallbacks []Item
	// seed is what the map starts as when its first key is written, if it is not empty.
	seed *yamldoc.Node
	// expand is what makes room for the map, in an owner that is written as a single word.
	expand []Edit
}

// under returns a builder for the map under a key.
func (b *builder) under(key string) *builder {
	return &builder{
		File: b.File, rows: b.rows, item: b.item, base: In(b.base, key), expand: b.expansion(),
		table: b.spec(key).Holds.Map(),
	}
}

// spec returns the table's entry for a key. A key of the file's own choosing is labelled with its name.
func (b *builder) spec(key string) *keys.Key {
	if b.table == nil {
		return &keys.Key{Name: key, Label: key}
	}
	return b.table.Key(key, b.variant)
}

// takes reports whether the map, in its present variant, may have a key.
func (b *builder) takes(key string) bool { return b.table.Takes(key, b.variant) }

// switchVariant returns the changes that take away the keys which another variant of the map does not take.
func (b *builder) switchVariant(variant string) []change {
	var changes []change
	for _, key := range b.table.Names() {
		if !b.table.Takes(key, variant) {
			changes = append(changes, change{key, ""})
		}
	}
	return changes
}

func (b *builder) shortened() bool {
	n := b.At(b.base)
	return b.short != "" && is(n, yamldoc.Scalar) && !n.IsNull()
}

// expansion returns the edits after which the map can take keys.
func (b *builder) expansion() []Edit {
	if !b.shortened() {
		return slices.Clip(b.expand)
	}
	return []Edit{{Set, b.base, "{" + b.short + ": " + flow(b.At(b.base)) + "}"}}
}

// own returns what the map itself has under a key.
func (b *builder) own(key string) *yamldoc.Node {
	switch n := b.At(b.base); {
	case b.shortened() && key == b.short:
		return n
	case n == nil:
		return child(b.seed, key)
	default:
		return child(n, key)
	}
}

// inherited returns what the nearest fallback has under a key, and that fallback's name.
func (b *builder) inherited(key string) (*yamldoc.Node, string) {
	for _, fallback := range b.fallbacks {
		n := b.At(In(fallback, key))
		if n != nil {
			return n, last(fallback)
		}
	}
	return nil, ""
}

// effective returns what holds for a key.
func (b *builder) effective(key string) *yamldoc.Node {
	if n := b.own(key); n != nil {
		return n
	}
	n, _ := b.inherited(key)
	return n
}

// Incomplete is the error of a row that is not wrong, but only half filled in.
type Incomplete string

func (e Incomplete) Error() string { return string(e) }

// change is a key's new value as YAML; "" takes the key away.
type change struct{ key, yaml string }

// put returns the edits that make the changes. It moves between the short and the long form as needed, and
// takes away a map of settings whose last key goes.
func (b *builder) put(changes ...change) []Edit {
	n := b.At(b.base)
	edits := b.expansion()
	if n == nil && b.seed != nil {
		n, edits = b.seed, append(edits, Edit{Set, b.base, flow(b.seed)})
	}
	after := map[string]string{}
	if b.shortened() {
		after[b.short] = flow(n)
	} else if n != nil {
		for _, p := range n.Entries() {
			after[p.Key.Value] = flow(p.Value)
		}
	}
	var removals []Edit // last, so that the map is never empty on the way
	for _, c := range changes {
		if _, has := after[c.key]; c.yaml != "" {
			after[c.key], edits = c.yaml, append(edits, Edit{Set, In(b.base, c.key), c.yaml})
		} else if has {
			delete(after, c.key)
			removals = append(removals, Edit{Op: Delete, Place: In(b.base, c.key)})
		}
	}
	inline := n == nil || n.Style != yamldoc.Block && n.Anchor == ""
	switch word := after[b.short]; {
	case len(after) == 1 && bare.MatchString(word) && inline && b.short == "type":
		return []Edit{{Set, b.base, word}}
	case len(after) == 0 && len(removals) > 0 && len(b.base) > len(b.item) && b.seed == nil:
		return []Edit{{Op: Delete, Place: b.base}}
	}
	return append(edits, removals...)
}
